#include "tasks/discover/text_cursor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace stretto::host {
namespace {

constexpr std::string_view blanks = " \t";

}  // namespace

TextCursor::TextCursor(std::string_view text, std::string file, char comment)
    : unread_(text), file_(std::move(file)), comment_(comment) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (unread_.starts_with(byte_order_mark)) unread_.remove_prefix(byte_order_mark.size());
}

bool TextCursor::next_line() {
  while (!unread_.empty()) {
    rest_ = unread_.substr(0, unread_.find_first_of("\r\n"));
    unread_.remove_prefix(rest_.size());
    if (!unread_.empty()) unread_.remove_prefix(unread_.starts_with("\r\n") ? 2 : 1);
    ++line_number_;
    line_start_ = rest_.data();
    rest_ = rest_.substr(0, rest_.find(comment_));
    advance(0);
    column_ = static_cast<std::size_t>(rest_.data() - line_start_) + 1;
    if (!rest_.empty()) return true;
  }
  return false;
}

void TextCursor::advance(std::size_t count) {
  column_ = static_cast<std::size_t>(rest_.data() - line_start_) + 1;
  rest_.remove_prefix(std::min(rest_.find_first_not_of(blanks, count), rest_.size()));
}

bool TextCursor::take(std::string_view expected) {
  if (!rest_.starts_with(expected)) return false;
  advance(expected.size());
  return true;
}

std::string_view TextCursor::take_until(std::string_view stops) {
  const std::string_view taken = rest_.substr(0, rest_.find_first_of(stops));
  advance(taken.size());
  return taken;
}

void TextCursor::fail(std::string_view message) const { throw Failure(at(place(), message)); }

void TextCursor::fail_expecting(std::string_view what, std::string_view found) const {
  // The file may not be text at all.
  std::string shown(found.substr(0, 40));
  std::ranges::replace_if(
      shown, [](char c) { return c < ' ' || c > '~'; }, '?');
  fail(fmt::format("expected {}, but found '{}'", what, shown));
}

std::optional<double> number_of(std::string_view text) {
  double value = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value);
  if (error != std::errc() || end != last || !(std::abs(value) < 1e9)) return std::nullopt;
  return value;
}

}  // namespace stretto::host
