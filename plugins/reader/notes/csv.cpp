#include "reader/notes/csv.hpp"

#include <csv.h>

#include <new>

#include "reader/common/score/limits.hpp"

namespace stretto::notes {

CsvSplitter::CsvSplitter(char delimiter) : parser_(std::make_unique<csv_parser>()) {
  csv_init(parser_.get(), CSV_STRICT | CSV_REPALL_NL);
  csv_set_delim(parser_.get(), static_cast<unsigned char>(delimiter));
  csv_set_space_func(parser_.get(), [](unsigned char c) { return c == ' ' ? 1 : 0; });
  csv_set_blk_size(parser_.get(), 4096);
}

CsvSplitter::~CsvSplitter() { csv_free(parser_.get()); }

CsvSplitter::Result CsvSplitter::feed(std::string_view line) {
  constexpr std::size_t max_row_bytes = std::size_t{1} << 20U;
  if (row_ended_) {
    text_.clear();
    cell_ends_.clear();
    row_bytes_ = 0;
    row_ended_ = false;
  }
  row_bytes_ += line.size() + 1;
  score::check_limit(row_bytes_, max_row_bytes, "bytes in a row; a quote may be left open");
  if (text_.capacity() < row_bytes_) text_.reserve(2 * row_bytes_);
  if (cell_ends_.capacity() < row_bytes_) cell_ends_.reserve(2 * row_bytes_);

  const auto end_cell = [](void* text, std::size_t size, void* data) {
    auto& self = *static_cast<CsvSplitter*>(data);
    if (size > 0) self.text_.append(static_cast<const char*>(text), size);
    self.cell_ends_.push_back(self.text_.size());
  };
  const auto end_row = [](int /*terminator*/, void* data) {
    static_cast<CsvSplitter*>(data)->row_ended_ = true;
  };
  for (const std::string_view part : {line, std::string_view("\n")}) {
    if (csv_parse(parser_.get(), part.data(), part.size(), end_cell, end_row, this) ==
        part.size()) {
      continue;
    }
    if (csv_error(parser_.get()) == CSV_EPARSE) return Result::stray_quote;
    throw std::bad_alloc();
  }
  if (!row_ended_) return Result::open_quote;

  cells_.clear();
  std::size_t start = 0;
  for (const std::size_t end : cell_ends_) {
    if (start == text_.size()) break;
    cells_.emplace_back(text_.data() + start, end - start);
    start = end;
  }
  return Result::row;
}

}  // namespace stretto::notes
