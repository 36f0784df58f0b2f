// LZ77's output: for each match a pointer, a length and the point that follows.
#pragma once

#include <string>

#include "compressor/common/symbols/cost.hpp"
#include "compressor/lz77/match.hpp"

namespace stretto::symbols {

struct Triples {
  Search search;
  Cost cost;

  // A place in the window's dictionary, or else a distance. It is 0 where there is no match.
  Id pointer(Match match) const {
    if (!search.has_window()) return match.distance;
    return (search.dictionary - match.distance) * Id{match.length != 0};
  }

  // The cost of the pointer and the length. Bits state the length first, and no pointer after 0.
  std::size_t match_cost(Match match, std::size_t position) const {
    if (!cost.in_bits()) return cost.value(pointer(match)) + cost.value(match.length);
    const std::size_t places = search.has_window() ? search.dictionary : position;
    return cost.natural(match.length) +
           cost.bounded(pointer(match), places - 1) * std::size_t{match.length != 0};
  }

  // The cost of the triples of these matches, the first of which is at `position`.
  std::size_t total(const Text& text, std::size_t position, std::span<const Match> matches) const;

  std::string write(const Text& text, std::span<const Match> matches) const;
  std::vector<std::int64_t> read(std::string_view encoding, std::size_t width) const;
};

}  // namespace stretto::symbols
