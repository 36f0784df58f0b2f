// A canonical Huffman code for move-to-front indices.
#pragma once

#include <string>

#include "compressor/common/symbols/notation.hpp"
#include "compressor/common/symbols/text.hpp"

namespace stretto::symbols {

// A code word of this length needs more indices than any text has.
constexpr std::size_t overlong_code_word = 48;

class HuffmanCode {
 public:
  // Every index below `alphabet_size` occurs. Among equal weights, lower indices merge first, and
  // indices before subtrees. A lone index takes one bit.
  void fit(Symbols indices, std::size_t alphabet_size);

  Symbols lengths() const { return lengths_; }
  std::size_t total_bits() const { return total_bits_; }

 private:
  struct Node {
    std::size_t weight;
    Id index;
    Id parent;
    Id depth;
  };

  std::vector<Node> nodes_;
  std::vector<Id> lengths_;
  std::size_t total_bits_ = 0;
};

// The indices as a string of 0 and 1.
std::string huffman_bits(Symbols lengths, Symbols indices);

// Reads bits to the end of the encoding.
std::vector<Id> read_huffman_bits(Symbols lengths, Scanner& scanner);

}  // namespace stretto::symbols
