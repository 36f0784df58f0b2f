// The Burrows-Wheeler transform followed by move-to-front coding, and their inverse.
#pragma once

#include "compressor/common/symbols/rotations.hpp"

namespace stretto::symbols {

struct Transformed {
  std::size_t row = 0;  // of the text, among its sorted rotations
  Symbols last_column;
  // The list starts as the alphabet in order of first appearance in the last column.
  Symbols indices;
};

class Transformer {
 public:
  explicit Transformer(Host host) : host_(host), sorter_(host) {}

  // The result lasts until the next call.
  Transformed operator()(const Text& text);

 private:
  std::size_t sort_rotations(const Text& text);
  void move_to_front(std::size_t length, Id alphabet_size);

  Host host_;
  RotationSorter sorter_;
  std::vector<Id> last_column_;
  std::vector<Id> indices_;
  std::vector<Id> by_point_;
  std::vector<Id> symbol_ranks_;
  std::vector<Id> ranked_text_;
  std::vector<Id> latest_;
  std::vector<Id> superseded_;
};

// The text, from an alphabet that is in order of first appearance in the last column. The row is
// less than the number of indices, and no index exceeds the number of symbols met before it.
std::vector<Id> restore_text(std::size_t row, const Alphabet& alphabet, Symbols indices, Host host);

}  // namespace stretto::symbols
