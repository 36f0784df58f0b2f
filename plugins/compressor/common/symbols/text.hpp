// One input, or two joined, as a string of symbols.
#pragma once

#include <stretto/input.hpp>

#include "compressor/common/symbols/alphabet.hpp"

namespace stretto::symbols {

using Symbols = std::span<const Id>;

// The most points that the sequence coders take or decode.
constexpr std::size_t longest_text = 10'000'000;

// A piece in an alphabet of its own. Joining it to another hashes only its distinct points.
struct PreparedText {
  std::vector<Id> symbols;
  std::vector<std::int64_t> points;
  std::size_t alphabet_size = 0;
  std::size_t width = 0;
};

// It borrows the points of what it is given.
class Text {
 public:
  void assign(const Input& input);
  void append(const Input& input);

  PreparedText prepare(const Input& input);
  void set_first(const PreparedText& first);
  // Becomes the first piece followed by this one.
  void set_second(const PreparedText& second);
  // Joins only the alphabets. Gives the symbol, here, of each symbol of the second piece.
  const Id* translate(const PreparedText& second);

  Symbols symbols() const { return {symbols_.data(), length_}; }
  const Alphabet& alphabet() const { return alphabet_; }
  Point point_at(std::size_t position) const { return alphabet_.point(symbols_[position]); }

 private:
  Alphabet alphabet_;
  std::vector<Id> symbols_;
  std::vector<Id> translation_;
  std::size_t length_ = 0;
  std::size_t first_length_ = 0;
  Id first_alphabet_size_ = 0;
};

}  // namespace stretto::symbols
