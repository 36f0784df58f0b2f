#pragma once

#include <string>
#include <string_view>

#include "support/catch.hpp"
#include "support/plugins.hpp"

namespace stretto::test {

// The only piece, at 12 ticks to a quarter note.
inline Table piece_of(std::string_view reader, std::string_view content,
                      const Settings& settings = {}) {
  const std::vector<Table> pieces = read_pieces(reader, {"piece", content, 12}, settings);
  REQUIRE(pieces.size() == 1);
  return pieces[0];
}

// Each row as onset:midi:duration.
inline std::string notes_of(const Table& table) {
  std::string text;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (row > 0) text += ' ';
    for (const char* name : {"onset", "midi"}) text += std::to_string(table[name][row]) + ':';
    text += std::to_string(table["duration"][row]);
  }
  return text;
}

// Each row's letter name.
inline std::string letters_of(const Table& table) {
  std::string text;
  for (const std::int64_t pitch : table["pitch"]) text += static_cast<char>('A' + pitch % 7);
  return text;
}

inline const Settings expanded{{"repeats", "expand"}};

}  // namespace stretto::test
