#include "engine/viewer.hpp"

#include <fmt/format.h>

namespace stretto::host {

Viewer::Viewer(std::span<const Setup> viewpoints) {
  for (const Setup& setup : viewpoints) viewpoints_.emplace_back(setup);
}

const Table& Viewer::view(const Table& piece) {
  const Table* table = &piece;
  try {
    for (Viewpoint& viewpoint : viewpoints_) table = &viewpoint.apply(*table);
  } catch (const PluginFailure& failure) {
    const auto row = static_cast<std::size_t>(failure.row);
    if (row >= table->rows()) throw;
    throw Failure(fmt::format("{}, at {}", failure.what(), describe_note(piece, *table, row)));
  }
  return *table;
}

std::vector<std::string> Viewer::columns_read(const std::vector<std::string>& shared) const {
  std::vector<std::string> read;
  for (const Viewpoint& viewpoint : viewpoints_) {
    const auto& [required, optional] = viewpoint.columns();
    read.insert(read.end(), required.begin(), required.end());
    for (const std::string& name : shared) {
      const bool names_none = required.empty() && optional.empty();
      if (names_none || std::ranges::count(optional, name) > 0) read.push_back(name);
    }
  }
  return read;
}

Table with_columns(const Table& table, const std::vector<std::string>& columns) {
  Table kept(table.rows());
  kept.ticks_per_quarter = table.ticks_per_quarter;
  kept.properties = table.properties;
  kept.bars = table.bars;
  for (std::size_t i = 0; i < table.column_count(); ++i) {
    if (std::ranges::count(columns, table.column_name(i)) == 0) continue;
    std::ranges::copy(table.column(i), kept.add(table.column_name(i)).begin());
  }
  return kept;
}

std::int64_t join_shift(std::int64_t last_of_first, std::int64_t first_of_second) {
  return std::max(2 * last_of_first, last_of_first + 1 - first_of_second);
}

void join_tables(const Table& first, const Table& second, Table& joined) {
  constexpr std::int64_t farthest_onset = std::int64_t{1} << 60;
  joined.ticks_per_quarter = first.ticks_per_quarter;
  joined.resize(first.rows() + second.rows());
  joined.bars = first.bars;
  for (std::size_t i = 0; i < first.column_count(); ++i) {
    const std::string& name = first.column_name(i);
    const auto head = first.column(i);
    const auto tail = second[name];
    std::int64_t shift = name == "note" ? std::ranges::max(head) + 1 : 0;
    if (name == "onset") {
      const auto [head_start, head_end] = std::ranges::minmax(head);
      const auto [tail_start, tail_end] = std::ranges::minmax(tail);
      if (std::min(head_start, tail_start) < -farthest_onset ||
          std::max(head_end, tail_end) > farthest_onset) {
        throw Failure("the onsets are too large to join" + InHand::describe());
      }
      shift = join_shift(head_end, tail_start);
      for (Bar bar : second.bars) {
        bar.onset += shift;
        joined.bars.push_back(bar);
      }
    }
    const auto rest = std::ranges::copy(head, joined.add(name).begin()).out;
    std::ranges::transform(tail, rest, [shift](std::int64_t value) { return value + shift; });
  }
}

std::string describe_note(const Table& piece, const Table& viewed, std::size_t row) {
  const auto note = viewed.has("note") ? static_cast<std::size_t>(viewed["note"][row]) : row;
  std::string text = fmt::format("note {}", note);
  if (!viewed.has("note") || note >= piece.rows() || !piece.has("onset")) return text;
  const std::string bar = piece.has("bar") ? fmt::format("bar {}, ", piece["bar"][note]) : "";
  return fmt::format("{} ({}onset {})", text, bar, piece["onset"][note]);
}

}  // namespace stretto::host
