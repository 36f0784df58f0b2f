#include "compressor/common/symbols/notation.hpp"

#include <charconv>

#include "compressor/common/symbols/text.hpp"

namespace stretto::symbols {

std::string written(Point point) {
  std::string text;
  for (const std::int64_t value : point) {
    if (!text.empty()) text += ',';
    text += std::to_string(value);
  }
  return point.size() == 1 ? text : '(' + text + ')';
}

Scanner::Scanner(std::string_view text, std::size_t width) : text_(text), width_(width) {
  if (width == 0) throw Error("an encoding needs at least one column");
}

bool Scanner::at_end() {
  place_ = std::min(text_.find_first_not_of(" \t\r\n", place_), text_.size());
  return place_ == text_.size();
}

bool Scanner::accept(std::string_view word) {
  if (at_end() || !text_.substr(place_).starts_with(word)) return false;
  place_ += word.size();
  return true;
}

void Scanner::expect(std::string_view word) {
  if (!accept(word)) fail("expected '" + std::string(word) + "'");
}

std::size_t Scanner::index(std::string_view meaning, std::size_t bound) {
  const std::int64_t number = integer();
  if (number < 0 || static_cast<std::size_t>(number) >= bound) {
    fail("the " + std::string(meaning) + " " + std::to_string(number) + " is out of range");
  }
  return static_cast<std::size_t>(number);
}

void Scanner::append_point(std::vector<std::int64_t>& values) {
  check_length(values);
  for (std::size_t column = 0; column < width_; ++column) {
    if (width_ > 1) expect(column == 0 ? "(" : ",");
    values.push_back(integer());
  }
  if (width_ > 1) expect(")");
}

void Scanner::repeat_point(std::vector<std::int64_t>& values, std::size_t row) const {
  check_length(values);
  for (std::size_t i = 0; i < width_; ++i) values.push_back(values[row * width_ + i]);
}

void Scanner::fail(const std::string& problem) const {
  throw Error("at byte " + std::to_string(place_) + " of the encoding: " + problem);
}

std::int64_t Scanner::integer() {
  if (at_end()) fail("expected a number");
  std::int64_t number = 0;
  const auto [end, error] =
      std::from_chars(text_.data() + place_, text_.data() + text_.size(), number);
  if (error != std::errc()) fail("expected a number of at most 64 bits");
  place_ = static_cast<std::size_t>(end - text_.data());
  return number;
}

void Scanner::check_length(const std::vector<std::int64_t>& values) const {
  if (values.size() / width_ >= longest_text) {
    fail("it holds more than " + std::to_string(longest_text) + " points");
  }
}

}  // namespace stretto::symbols
