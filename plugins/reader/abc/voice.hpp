#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "fields.hpp"
#include "reader/common/score/score.hpp"

namespace stretto::abc {

// A note as the text has it.
struct WrittenNote {
  int step = 0;
  std::int64_t octave = 0;
  std::optional<std::int8_t> accidental;
  score::Fraction length;  // in unit note lengths
  bool starts_tie = false;
};

// Gives one voice's notes their times and pitches, and adds them to a score that it borrows.
class Voice {
 public:
  Style style;

  Voice(score::Score& score, std::int32_t number, const Style& initial, score::Fraction start)
      : style(initial), score_(&score), number_(number), time_(start), bar_start_(start) {}

  score::Fraction time() const { return std::max(time_, bar_end_); }

  // A note, a chord, or with no notes a rest. `length` is in unit note lengths.
  void play(std::span<const WrittenNote> notes, score::Fraction length);
  void play_grace_note(const WrittenNote& note);

  // These two reach back to what was last played.
  void tie();
  void break_rhythm(score::Fraction last_factor);

  // The next r notes take q times the length of one for every p of them.
  void start_tuplet(std::int64_t p, std::optional<std::int64_t> q, std::optional<std::int64_t> r);
  bool is_in_tuplet() const { return !tuplets_.empty(); }

  void end_phrase_after_next_note() { notes_to_next_phrase_ = 2; }

  // Returns to the start of the bar, for a second line.
  void overlay();

  // Starts a bar at that time, or now if that is later.
  void start_bar(score::Fraction earliest = {});

 private:
  struct Tuplet {
    score::Fraction factor;
    std::int64_t notes_left;
  };
  struct Accidental {
    std::int32_t morphetic;
    std::int8_t alter;
  };

  score::Note note_of(const WrittenNote& written);
  std::span<score::Note> last_notes() const;

  score::Score* score_;
  std::int32_t number_;
  std::int32_t layer_ = 0;
  score::Fraction time_;
  score::Fraction bar_start_;
  score::Fraction bar_end_;  // of the lines that are overlaid
  std::vector<Accidental> accidentals_;
  std::vector<Tuplet> tuplets_;
  std::optional<score::Fraction> next_factor_;
  int notes_to_next_phrase_ = 0;

  std::size_t last_first_ = 0;
  std::size_t last_count_ = 0;
  score::Fraction last_duration_;
};

}  // namespace stretto::abc
