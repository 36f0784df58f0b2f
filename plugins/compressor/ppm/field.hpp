// A context model codes a piece as several fields. Each has a symbol for every
// note, predicted by a prior that a stack of levels refines.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace stretto::ppm {

// A value for each note.
using Series = std::span<const std::int64_t>;

// The values of a series at `count` notes, from `lag` notes back and earlier. The decoder must know
// them: they are of earlier notes, or of a field that is coded earlier. An empty series says
// nothing.
struct Term {
  Series series;
  std::size_t lag = 0;
  std::size_t count = 1;
};

// Whose counts a level predicts from.
enum class Source : std::uint8_t { earlier_notes, first_piece };

// It turns a probability p into share + escape * p. In any context, the shares of all symbols and
// the escape add up to one.
struct Level {
  Source source;
  std::vector<Term> context;
  // How many notes' worth of weight the levels below keep.
  double caution = 1;
  // The most probability that the first piece may claim.
  double trust = 0.5;
};

// It borrows its series.
struct Field {
  Series symbols;
  // Each note's probability before anything is learnt.
  std::vector<double> prior;
  std::vector<Level> levels;  // the lowest first
};

}  // namespace stretto::ppm
