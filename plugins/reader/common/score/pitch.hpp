// Spelled pitch.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace stretto::score {

// A pitch, or the interval between two. Middle C is {23, 60}.
struct Pitch {
  std::int32_t morphetic = 0;
  std::int32_t midi = 0;

  friend Pitch operator+(Pitch a, Pitch b) { return {a.morphetic + b.morphetic, a.midi + b.midi}; }
  friend Pitch operator-(Pitch a, Pitch b) { return {a.morphetic - b.morphetic, a.midi - b.midi}; }
  friend bool operator==(Pitch, Pitch) = default;
};

// C is 0 and B is 6, in either case.
inline std::optional<int> step_of(char letter) {
  const int index = (letter | 0x20) - 'a';
  if (index < 0 || index > 6) return std::nullopt;
  return (index + 5) % 7;
}

// `alter` is in semitones, and middle C is in octave 4. Throws if either is beyond all music.
Pitch spelled_pitch(int step, std::int64_t alter, std::int64_t octave);

// Throws beyond ten octaves.
Pitch interval_of(std::int64_t steps, std::int64_t semitones);

// The usual spelling of an interval, such as a minor third for 3.
Pitch interval_of_semitones(std::int64_t semitones);

// A letter, any accidentals, then an octave: C4, F#4, FS4, Fx4, Bb3, Bf3, B-3, Cn4, and the signs
// of Unicode. A hyphen is a flat, never the sign of the octave.
std::optional<Pitch> pitch_of_name(std::string_view name);

}  // namespace stretto::score
