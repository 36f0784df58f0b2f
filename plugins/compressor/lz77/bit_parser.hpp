// Parses by keeping the distances that still match as a set of bits. It takes a few instructions a
// symbol and never branches on the text, but reaches back only as far as it has bits.
#pragma once

#include <array>

#include "compressor/lz77/match.hpp"

namespace stretto::symbols {

template <std::size_t Words>
class BitParser {
 public:
  static constexpr std::size_t bits = 64 * Words;

  // Parses from `start` to the end, and gives the number of matches. The search's reach is less
  // than `bits`, and `matches` has room for one for each symbol.
  std::size_t parse(Symbols text, std::size_t start, Id alphabet_size, Search search,
                    Match* matches);

 private:
  // Bit d stands for distance d.
  using Distances = std::array<std::uint64_t, Words>;

  Distances equal_symbols(Id position, Id& latest);

  // For recent positions, the distances to equal symbols, after enough zeros to shift in.
  std::array<std::array<std::uint64_t, 2 * Words + 1>, bits> recent_{};
  std::vector<Id> latest_;
  std::vector<Distances> survivors_;
};

extern template class BitParser<2>;
extern template class BitParser<8>;

}  // namespace stretto::symbols
