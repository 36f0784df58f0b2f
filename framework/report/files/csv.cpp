#include "report/files/csv.hpp"

#include <fmt/compile.h>

#include <array>

namespace stretto::host {

void Csv::separate() {
  if (in_row_) text_ += ',';
  in_row_ = true;
}

Csv& Csv::cell(std::string_view text) {
  separate();
  // Semicolons and tabs are delimiters to some spreadsheets, and could start a new cell there.
  const bool quoted = text.find_first_of(",;\t\"\r\n") != std::string_view::npos;
  if (quoted) text_ += '"';
  if (text.find_first_of("=+-@\t\r") == 0) text_ += '\'';
  for (const char letter : text) text_.append(letter == '"' ? 2 : 1, letter);
  if (quoted) text_ += '"';
  return *this;
}

Csv& Csv::cell(double number) {
  separate();
  std::array<char, 32> digits{};
  text_.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number));
  return *this;
}

Csv& Csv::integer(std::int64_t number) {
  separate();
  const fmt::format_int digits(number);
  text_.append(digits.data(), digits.size());
  return *this;
}

}  // namespace stretto::host
