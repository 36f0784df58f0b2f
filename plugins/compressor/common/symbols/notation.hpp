// Encodings as text. A point is its value, or its values in brackets: 7, (120,31).
#pragma once

#include <string>
#include <string_view>

#include "compressor/common/symbols/alphabet.hpp"

namespace stretto::symbols {

std::string written(Point point);

// Reads an encoding, skipping white space. Any fault is an Error that gives its place.
class Scanner {
 public:
  Scanner(std::string_view text, std::size_t width);

  bool at_end();
  // Takes this text if it is next.
  bool accept(std::string_view word);
  void expect(std::string_view word);

  // A number below `bound`.
  std::size_t index(std::string_view meaning, std::size_t bound);
  void append_point(std::vector<std::int64_t>& values);
  // Appends a copy of one of the points.
  void repeat_point(std::vector<std::int64_t>& values, std::size_t row) const;

  [[noreturn]] void fail(const std::string& problem) const;

 private:
  std::int64_t integer();
  void check_length(const std::vector<std::int64_t>& values) const;

  std::string_view text_;
  std::size_t width_;
  std::size_t place_ = 0;
};

}  // namespace stretto::symbols
