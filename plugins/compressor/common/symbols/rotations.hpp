// Sorts the rotations of a string by prefix doubling, in O(n log n) time.
#pragma once

#include <stretto/plugin.hpp>

#include "compressor/common/symbols/text.hpp"

namespace stretto::symbols {

class RotationSorter {
 public:
  explicit RotationSorter(Host host) : host_(host) {}

  // Every symbol is less than the text's length.
  void sort(Symbols text);

  // Where each rotation starts, least first. Equal ones are in no particular order.
  Symbols order() const { return order_; }
  // For each start, the number of lesser rotations.
  Symbols ranks() const { return ranks_; }

 private:
  std::size_t sort_by_first_symbol(Symbols text);
  std::size_t double_depth(Id depth);

  Host host_;
  std::vector<Id> order_;
  std::vector<Id> ranks_;
  std::vector<Id> next_place_;
  std::vector<Id> new_order_;
  std::vector<Id> later_ranks_;
};

}  // namespace stretto::symbols
