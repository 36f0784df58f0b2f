#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;

namespace stretto::notes {

using Cells = std::span<const std::string_view>;

// Splits CSV into cells, a line at a time.
class CsvSplitter {
 public:
  enum class Result { row, open_quote, stray_quote };

  explicit CsvSplitter(char delimiter);
  CsvSplitter(const CsvSplitter&) = delete;
  CsvSplitter& operator=(const CsvSplitter&) = delete;
  ~CsvSplitter();

  // After `open_quote`, the next line continues the row. After `stray_quote`, give it no more.
  Result feed(std::string_view line);

  // Those of the row just ended, less any empty ones at its end. They last until the next line.
  Cells cells() const { return cells_; }

 private:
  std::unique_ptr<csv_parser> parser_;
  // Both have room for the row before libcsv is called, as nothing may be thrown through it.
  std::string text_;
  std::vector<std::size_t> cell_ends_;
  std::size_t row_bytes_ = 0;
  bool row_ended_ = false;
  std::vector<std::string_view> cells_;
};

}  // namespace stretto::notes
