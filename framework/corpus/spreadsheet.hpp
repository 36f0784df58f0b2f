// Delimited text, as spreadsheets save it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stretto::host {

struct SheetRow {
  std::size_t line = 0;
  std::vector<std::string> cells;  // trimmed

  std::string_view cell(std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
  }
};

// The rows that are not blank. The text is UTF-8, with any line ending. Throws Failure, naming the
// file and line, for another encoding or a quote that is never closed.
std::vector<SheetRow> parse_sheet(std::string_view text, char delimiter, const std::string& file);

}  // namespace stretto::host
