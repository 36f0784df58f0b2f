#include "theme.hpp"

#include <algorithm>

namespace stretto::themes {
namespace {

// Appends what lies between two notes of a statement.
void fill_gap(const Score& score, Texture texture, Index from, Index to,
              std::vector<Index>& notes) {
  if (texture == Texture::section) {
    for (Index note = from + 1; note < to; ++note) notes.push_back(note);
  } else if (score.notes[from].line == score.notes[to].line) {
    const Line& line = score.lines[score.notes[to].line];
    notes.insert(notes.end(), line.begin() + score.notes[from].place + 1,
                 line.begin() + score.notes[to].place);
  }
}

}  // namespace

std::vector<std::vector<Index>> statements_of(const Score& score, const Theme& theme) {
  std::vector<std::vector<Index>> statements{theme.prototype};
  for (const Entry& entry : theme.entries) {
    std::vector<Index>& notes = statements.emplace_back();
    for (const Index image : entry.images) {
      if (image == none) continue;
      if (!notes.empty()) fill_gap(score, theme.texture, notes.back(), image, notes);
      notes.push_back(image);
    }
  }
  std::ranges::sort(statements);
  return statements;
}

}  // namespace stretto::themes
