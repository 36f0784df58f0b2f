// The symbols that describe a note, and where their probabilities lie in the model's table.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace stretto::edit {

// A note is one symbol for each aspect.
enum Aspect : std::size_t { pitch, length, beat, phrase };
constexpr std::array aspects{pitch, length, beat, phrase};

template <class T>
using PerAspect = std::array<T, aspects.size()>;

constexpr int pitch_reach = 13;  // semitones above or below the melody's centre
constexpr int widest_shift = 7;  // semitones between the centres of two melodies
constexpr int length_reach = 8;  // quarter doublings above or below the melody's mean length
constexpr int shift_count = 2 * widest_shift + 1;

// How much a note stands out: by its metric weight or, without a meter, by its length.
enum Stress : std::uint8_t { off_beat, on_beat, downbeat, short_note, long_note };
constexpr int stress_count = 5;

// The table has a row for each symbol in each context. These are a row's slots.
enum Slot : std::int32_t {
  background,  // the symbol's probability in a melody alone; the other slots are ratios to it
  unrelated,   // always 1
  added,       // in a note that the first melody lacks
  copied       // and onwards: in a copy of a note, by that note's symbol
};

struct Alphabet {
  int symbols;
  int situations;  // a context is a situation and the previous symbol
  int margin;      // how far a transposition can move a copied symbol out of the alphabet

  constexpr int slots() const { return copied + symbols + 2 * margin; }
  constexpr int table_size() const { return situations * symbols * symbols * slots(); }
};

constexpr PerAspect<Alphabet> alphabets{{{2 * pitch_reach + 1, stress_count, widest_shift},
                                         {2 * length_reach + 1, 2, 0},  // metered or not
                                         {5, 1, 0},
                                         {8, 1, 0}}};

// The table begins with a row of ones, for an aspect that a note lacks.
constexpr std::int32_t absent_row = 0;

constexpr std::int32_t table_start(std::size_t aspect) {
  std::int32_t start = alphabets[pitch].slots();
  for (std::size_t earlier = 0; earlier < aspect; ++earlier) {
    start += alphabets[earlier].table_size();
  }
  return start;
}

// The kernel reads this many slots at once, so the table is padded by as many.
constexpr int slots_at_once = 4;
constexpr std::size_t table_size = table_start(aspects.size()) + slots_at_once;

constexpr std::int32_t row_of(Aspect aspect, int situation, int previous, int symbol) {
  constexpr PerAspect<std::int32_t> starts{table_start(pitch), table_start(length),
                                           table_start(beat), table_start(phrase)};
  const Alphabet& alphabet = alphabets[aspect];
  return starts[aspect] +
         ((situation * alphabet.symbols + previous) * alphabet.symbols + symbol) * alphabet.slots();
}

constexpr std::int32_t slot_of(Aspect aspect, int symbol) {
  return copied + alphabets[aspect].margin + symbol;
}

}  // namespace stretto::edit
