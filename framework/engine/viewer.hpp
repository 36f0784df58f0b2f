// Takes pieces through a list of viewpoints.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <vector>

#include "plugin/viewpoint.hpp"

namespace stretto::host {

// It serves one thread.
class Viewer {
 public:
  explicit Viewer(std::span<const Setup> viewpoints);

  // The result lasts until the next call. A failure names the note, where the viewpoint gave one.
  const Table& view(const Table& piece);

  // Which of a piece's columns the viewpoints read, given those that every piece has.
  std::vector<std::string> columns_read(const std::vector<std::string>& shared) const;

 private:
  std::deque<Viewpoint> viewpoints_;
};

// A copy with just those of these columns that the table has.
Table with_columns(const Table& table, const std::vector<std::string>& columns);

// Appends the second table's rows to the first's. They come later by twice the first's last onset
// or, if the two would still touch, start one tick after it; their `note` counts on. The two have
// the same columns, and are not empty.
void join_tables(const Table& first, const Table& second, Table& joined);

// By how much join_tables moves the second table's onsets.
std::int64_t join_shift(std::int64_t last_of_first, std::int64_t first_of_second);

// Such as "note 12 (bar 3, onset 960)", for a row of a table made from this piece.
std::string describe_note(const Table& piece, const Table& viewed, std::size_t row);

}  // namespace stretto::host
