#include "compressor/common/symbols/text.hpp"

namespace stretto::symbols {
namespace {

void check_same_width(std::size_t first, std::size_t second) {
  if (first != second) throw Error("the two pieces have different numbers of columns");
}

}  // namespace

void Text::assign(const Input& input) {
  alphabet_.reset(input.column_count());
  length_ = first_length_ = first_alphabet_size_ = 0;
  append(input);
}

void Text::append(const Input& input) {
  if (input.rows() == 0) return;
  if (length_ == 0) alphabet_.reset(input.column_count());
  check_same_width(alphabet_.width(), input.column_count());
  Id* symbols = room_in(symbols_, length_ + input.rows());
  alphabet_.add(input.values().data(), input.rows(), symbols + length_);
  length_ += input.rows();
}

PreparedText Text::prepare(const Input& input) {
  assign(input);
  PreparedText piece{{symbols().begin(), symbols().end()}, {}, alphabet_.size(), alphabet_.width()};
  for (Id symbol = 0; symbol < alphabet_.size(); ++symbol) {
    const Point point = alphabet_.point(symbol);
    piece.points.insert(piece.points.end(), point.begin(), point.end());
  }
  return piece;
}

void Text::set_first(const PreparedText& first) {
  alphabet_.reset(first.width);
  first_length_ = first_alphabet_size_ = 0;
  set_second(first);
  first_length_ = length_;
  first_alphabet_size_ = alphabet_.size();
}

void Text::set_second(const PreparedText& second) {
  const Id* translation = translate(second);
  length_ = first_length_ + second.symbols.size();
  Id* next = room_in(symbols_, length_) + first_length_;
  for (const Id symbol : second.symbols) *next++ = translation[symbol];
}

const Id* Text::translate(const PreparedText& second) {
  check_same_width(alphabet_.width(), second.width);
  alphabet_.truncate(first_alphabet_size_);
  Id* translation = room_in(translation_, second.alphabet_size);
  alphabet_.add(second.points.data(), second.alphabet_size, translation);
  return translation;
}

}  // namespace stretto::symbols
