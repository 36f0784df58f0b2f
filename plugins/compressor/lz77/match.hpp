// What LZ77 searches for, and what it finds.
#pragma once

#include "compressor/common/symbols/text.hpp"

namespace stretto::symbols {

// A copy of `length` symbols from `distance` back. Both are 0 if there is none. In a parse, one
// symbol follows each match as it is.
struct Match {
  Id length = 0;
  Id distance = 0;
};

// The match at a position is the longest that starts within the dictionary before it, is no longer
// than `longest`, and leaves a symbol to follow.
struct Search {
  Id dictionary = 0;  // 0 for no limit
  Id longest = 0;

  bool has_window() const { return dictionary != 0; }
  // The smallest pointer wins a tie. In a window, pointers count from the far end.
  bool prefers_far() const { return has_window(); }
  // The greatest distance in a text of this length.
  std::size_t reach(std::size_t length) const {
    return has_window() ? std::min<std::size_t>(dictionary, length) : length;
  }
};

}  // namespace stretto::symbols
