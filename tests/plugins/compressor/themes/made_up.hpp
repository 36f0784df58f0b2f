// Random pieces with planted themes, and where they were planted. A seed gives the same piece with
// any standard library.
#pragma once

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <map>
#include <random>
#include <string_view>
#include <tuple>
#include <vector>

#include "support/plugins.hpp"
#include "tasks/discover/point_patterns.hpp"

namespace stretto::test::made_up {

constexpr std::int64_t sixteenth = 240;
constexpr std::int64_t quarter = 4 * sixteenth;

struct Note {
  std::int64_t onset;
  std::int64_t pitch;
  std::int64_t duration;
  std::int64_t voice;
};
using Notes = std::vector<Note>;

inline Table table_of(Notes notes) {
  std::ranges::sort(notes, {}, [](const Note& n) { return std::tie(n.onset, n.pitch, n.voice); });
  const auto values = [&](std::int64_t Note::*field) {
    Column column;
    for (const Note& note : notes) column.push_back(note.*field);
    return column;
  };
  return test::table_of({{"onset", values(&Note::onset)},
                         {"pitch", values(&Note::pitch)},
                         {"duration", values(&Note::duration)},
                         {"voice", values(&Note::voice)}});
}

// The truth's points have the notes' own pitches, in place of MIDI numbers.
struct Piece {
  Notes notes;
  std::vector<host::PointPattern> truth;

  host::Occurrence add(const Notes& passage, std::int64_t shift, std::int64_t transposition) {
    host::Occurrence points;
    for (const auto& [onset, pitch, duration, voice] : passage) {
      notes.push_back({onset + shift, pitch + transposition, duration, voice});
      points.push_back({onset + shift, pitch + transposition});
    }
    std::ranges::sort(points);
    return points;
  }
};

class Composer {
 public:
  explicit Composer(unsigned seed) : random_(seed) {}

  // A walk, mostly by step, within a fifth of `centre`.
  Notes melody(std::int64_t quarters, std::int64_t centre, std::int64_t voice) {
    static const std::vector<std::vector<std::int64_t>> rhythms{
        {4}, {4}, {2, 2}, {2, 2}, {2, 2}, {3, 1}, {2, 1, 1}, {1, 1, 1, 1}};
    constexpr std::array<std::int64_t, 12> steps{1, 1, 1, -1, -1, -1, 2, -2, 0, 3, -3, -4};
    Notes notes;
    std::int64_t pitch = centre;
    for (std::int64_t onset = 0; onset < quarters * quarter;) {
      for (const std::int64_t length : rhythms[below(rhythms.size())]) {
        const std::int64_t step = steps[below(steps.size())];
        pitch += std::abs(pitch + step - centre) > 4 ? -step : step;
        notes.push_back({onset, pitch, length * sixteenth, voice});
        onset += length * sixteenth;
      }
    }
    return notes;
  }

  // Three voices of free counterpoint. Every second entry of the subject is a tonal answer, whose
  // first note is a step low, and every third ends on another note.
  Piece fugue(int entries) {
    constexpr std::int64_t bar = 8;
    const Notes subject = melody(bar, 0, 0);
    Piece piece{{}, {{}}};
    for (int slot = 0; slot < 2 * entries; ++slot) {
      for (std::int64_t voice = 0; voice < 3; ++voice) {
        const std::int64_t centre = 34 - 8 * voice;
        const int entry = slot / 2;
        if (slot % 2 == 1 || entry % 3 != voice) {
          if (voice * 2 <= slot) piece.add(melody(bar, centre, voice), slot * bar * quarter, 0);
          continue;
        }
        Notes varied = subject;
        for (Note& note : varied) note.voice = voice;
        if (entry % 2 == 1) --varied.front().pitch;
        if (entry % 3 == 2) varied.back().pitch += 2;
        piece.truth[0].push_back(piece.add(varied, slot * bar * quarter, centre + entry % 4 - 2));
      }
    }
    return piece;
  }

  // A piano piece on two staves. Each letter of the form is a phrase of four bars in 3/4. A capital
  // is its letter a fifth higher, with one note in eight of the tune changed. The truth is each
  // place where one of the `themes` stands in the form.
  Piece piano_piece(std::string_view form, const std::vector<std::string_view>& themes) {
    const auto lower = [](char letter) { return std::tolower(letter); };
    std::map<int, Notes> phrases;
    std::vector<host::Occurrence> placed;
    Piece piece;
    for (const char letter : form) {
      if (!phrases.contains(lower(letter))) phrases[lower(letter)] = phrase();
      Notes notes = phrases[lower(letter)];
      const bool varied = letter != lower(letter);
      for (Note& note : notes) note.pitch += varied && note.voice == 0 && below(8) == 0 ? 1 : 0;
      const auto shift = static_cast<std::int64_t>(placed.size()) * 12 * quarter;
      placed.push_back(piece.add(notes, shift, varied ? 4 : 0));
    }
    for (const std::string_view theme : themes) {
      host::PointPattern& pattern = piece.truth.emplace_back();
      for (std::size_t at = 0; at < form.size(); ++at) {
        if (!std::ranges::equal(form.substr(at, theme.size()), theme, {}, lower)) continue;
        host::Occurrence& points = pattern.emplace_back();
        for (std::size_t i = at; i < at + theme.size(); ++i) {
          points.insert(points.end(), placed[i].begin(), placed[i].end());
        }
      }
    }
    return piece;
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }

  // A tune over a waltz's chords or broken ones, on a new root in each bar.
  Notes phrase() {
    Notes notes = melody(12, 32, 0);
    const bool waltz = below(2) == 0;
    for (std::int64_t start = 0; start < 12 * quarter; start += 3 * quarter) {
      const auto root = static_cast<std::int64_t>(12 + below(6));
      const auto third = root + 2 + static_cast<std::int64_t>(below(2));
      for (std::int64_t beat = 0; beat < 3; ++beat) {
        const std::int64_t onset = start + beat * quarter;
        const std::int64_t length = waltz ? quarter : quarter / 2;
        notes.push_back({onset, beat == 0 ? root : third, length, 1});
        if (!waltz || beat > 0) notes.push_back({onset + quarter - length, third + 2, length, 1});
      }
    }
    return notes;
  }

  std::mt19937 random_;
};

}  // namespace stretto::test::made_up
