// CSV for spreadsheets and programs alike.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace stretto::host {

class Csv {
 public:
  // Text that a spreadsheet would run as a formula gets an apostrophe in front.
  Csv& cell(std::string_view text);

  // A number is written with the fewest digits that read back exactly.
  Csv& cell(double number);
  template <std::integral Integer>
  Csv& cell(Integer number) {
    return integer(static_cast<std::int64_t>(number));
  }

  template <class T>
  Csv& cell(const std::optional<T>& value) {
    return value ? cell(*value) : cell("");
  }

  // Adds these cells, and ends the row.
  template <class... Cells>
  void row(const Cells&... cells) {
    (cell(cells), ...);
    text_ += '\n';
    in_row_ = false;
  }

  const std::string& text() const { return text_; }

 private:
  Csv& integer(std::int64_t number);
  void separate();

  std::string text_;
  bool in_row_ = false;
};

}  // namespace stretto::host
