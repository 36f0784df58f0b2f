#include "score.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <tuple>

#include "code.hpp"
#include "lines.hpp"

namespace stretto::themes {
namespace {

// Sums and differences of a few such values cannot overflow.
constexpr std::int64_t largest_value = std::int64_t{1} << 48;

// A file's voices may be no such thing: some give each pitch class a MIDI channel. The notes then
// cost much less in lines that ignore them.
void choose_lines(Score& score) {
  separate_lines(score);
  const auto differs = [&](const Note& note) { return note.voice != score.notes[0].voice; };
  if (std::ranges::none_of(score.notes, differs)) return;
  Score voiceless = score;
  for (Note& note : voiceless.notes) note.voice = 0;
  separate_lines(voiceless);
  constexpr double trust_in_voices = 1.15;
  if (description_length(voiceless, {}) * trust_in_voices < description_length(score, {})) {
    score = std::move(voiceless);
  }
}

}  // namespace

std::vector<Note> notes_of(const Input& input) {
  const auto onset = input.find_column("onset");
  const auto pitch = input.find_column("pitch");
  const auto duration = input.find_column("duration");
  const auto voice = input.find_column("voice");
  if (!onset || !pitch || input.column_count() != 2U + (duration ? 1 : 0) + (voice ? 1 : 0)) {
    throw Error("the columns must be onset and pitch, and may include duration and voice");
  }
  std::vector<Note> notes(input.rows());
  for (Index row = 0; row < notes.size(); ++row) {
    const auto values = input.row(row);
    for (std::size_t column = 0; column < values.size(); ++column) {
      if (values[column] >= -largest_value && values[column] <= largest_value) continue;
      throw Error(std::string(input.column_name(column)) + " " + std::to_string(values[column]) +
                  " is beyond the limit of 2^48")
          .at_row(row);
    }
    notes[row] = {values[*onset], values[*pitch], duration ? values[*duration] : 0,
                  voice ? values[*voice] : 0, row};
  }
  std::ranges::sort(notes, {}, [](const Note& n) { return std::tie(n.onset, n.pitch, n.row); });
  return notes;
}

Score score_of(const Input& input) {
  Score score;
  score.notes = notes_of(input);
  if (score.notes.empty()) return score;
  score.quarter = std::clamp<std::int64_t>(input.ticks_per_quarter(), 1, largest_value);
  score.first_onset = score.notes.front().onset;
  const auto [lowest, highest] = std::ranges::minmax(score.notes, {}, &Note::pitch);
  score.lowest_pitch = lowest.pitch;
  score.pitch_range = highest.pitch - lowest.pitch + 1;
  std::int64_t tatum = 0;
  for (Index index = 0; index < score.notes.size(); ++index) {
    Note& note = score.notes[index];
    note.onset -= score.first_onset;
    note.pitch -= score.lowest_pitch;
    if (index == 0 || score.slices.back().onset != note.onset) {
      score.slices.push_back({note.onset, index, index});
      tatum = std::gcd(tatum, note.onset);
    }
    ++score.slices.back().end;
    note.slice = static_cast<Index>(score.slices.size() - 1);
  }
  score.tatum = std::max<std::int64_t>(tatum, 1);
  choose_lines(score);
  return score;
}

Index slice_from(const Score& score, std::int64_t onset, Index near) {
  const std::vector<Slice>& slices = score.slices;
  for (int step = 0; step < 8; ++step) {
    if (near < slices.size() && slices[near].onset < onset) {
      ++near;
    } else if (near > 0 && slices[near - 1].onset >= onset) {
      --near;
    } else {
      return near;
    }
  }
  return static_cast<Index>(std::ranges::lower_bound(slices, onset, {}, &Slice::onset) -
                            slices.begin());
}

}  // namespace stretto::themes
