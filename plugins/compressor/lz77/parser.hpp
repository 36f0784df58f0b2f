// The greedy parse, by whichever method suits the reach of the search.
#pragma once

#include "compressor/lz77/bit_parser.hpp"
#include "compressor/lz77/suffix_matcher.hpp"

namespace stretto::symbols {

class Parser {
 public:
  Parser(Host host, Search search) : search_(search), suffixes_(host) {}

  // The matches from `start` to the end. They last until the next call. A window starts full of
  // points that are all zeros, so a distance there may exceed its position.
  std::span<const Match> parse(const Text& text, std::size_t start);

  // The match at every position, for a search without a window.
  std::vector<Match> all_matches(const Text& text);

 private:
  std::size_t parse_symbols(Symbols symbols, std::size_t start, Id alphabet_size);

  Search search_;
  BitParser<2> near_;
  BitParser<8> far_;
  SuffixMatcher suffixes_;
  std::vector<Id> padded_;
  std::vector<Match> matches_;
};

}  // namespace stretto::symbols
