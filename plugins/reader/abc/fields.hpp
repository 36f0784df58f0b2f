// The information fields that bear on the notes.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string_view>

#include "reader/common/score/score.hpp"

namespace stretto::abc {

// Which later notes of its bar an accidental applies to.
enum class Propagation { none, octave, pitch };

// What the fields have set so far. A voice starts with its tune's, and a tune with its file's.
struct Style {
  score::Meter meter;
  std::optional<score::Fraction> unit;  // in quarter notes
  std::array<std::int8_t, 7> key{};     // the alteration of each step
  Propagation propagation = Propagation::pitch;
  std::bitset<128> defined_symbols;
  score::Pitch octave_shift;   // octave=, which moves the written notes
  score::Pitch clef_shift;     // as in treble-8
  score::Pitch transposition;  // transpose=
  bool is_percussion = false;
};

struct Field {
  char name;
  std::string_view value;
};

// A line such as "K:D % comment". A directive, %%name, is the field I:name.
std::optional<Field> field_of(std::string_view line);

// K:, L:, M:, U:, I:, and V: less its id. Other fields change nothing.
void apply(Field field, Style& style);

// The unit note length of a tune whose header has no L:.
score::Fraction default_unit(score::Meter meter);

// ^, ^^, _, __ or =, in semitones.
std::optional<std::int8_t> take_accidental(std::string_view& text);

// Up to a space that is not in quotes.
std::string_view take_word(std::string_view& text);

}  // namespace stretto::abc
