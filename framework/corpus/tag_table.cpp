#include "corpus/tag_table.hpp"

#include <fmt/format.h>

#include <set>

#include "corpus/names.hpp"
#include "corpus/spreadsheet.hpp"

namespace stretto::host {
namespace {

constexpr std::size_t most_columns = 256;

struct Sheet {
  std::vector<SheetRow> rows;
  std::size_t id_column = 0;
  std::size_t pieces_named = 0;
  std::size_t first_match = 0;  // the first row that names a piece
};

std::size_t filled_cells(const SheetRow& row) {
  return static_cast<std::size_t>(
      std::ranges::count_if(row.cells, [](const std::string& cell) { return !cell.empty(); }));
}

// The ids are in the column that names the most pieces, in rows that have something beside them.
Sheet locate_ids(std::vector<SheetRow> rows, const PieceIndex& pieces) {
  std::vector<std::set<std::size_t>> named;
  std::vector<std::size_t> first_match;
  for (std::size_t r = 0; r < rows.size(); ++r) {
    if (filled_cells(rows[r]) < 2) continue;
    const std::size_t width = std::min(rows[r].cells.size(), most_columns);
    named.resize(std::max(named.size(), width));
    first_match.resize(named.size(), rows.size());
    for (std::size_t column = 0; column < width; ++column) {
      const auto found = pieces.find(rows[r].cells[column]);
      if (found.empty()) continue;
      named[column].insert(found.front());
      first_match[column] = std::min(first_match[column], r);
    }
  }
  Sheet sheet{std::move(rows)};
  for (std::size_t column = 0; column < named.size(); ++column) {
    if (named[column].size() <= sheet.pieces_named) continue;
    sheet.id_column = column;
    sheet.pieces_named = named[column].size();
    sheet.first_match = first_match[column];
  }
  return sheet;
}

Sheet best_sheet(const TagTable& table, const PieceIndex& pieces) {
  Sheet best;
  std::string fault;
  for (const char delimiter : {'\t', ';', ','}) {
    try {
      Sheet sheet = locate_ids(parse_sheet(table.text, delimiter, table.file), pieces);
      if (sheet.pieces_named > best.pieces_named) best = std::move(sheet);
    } catch (const Failure& failure) {
      fault = failure.what();  // under the wrong delimiter, good quotes can look unclosed
    }
  }
  if (best.pieces_named > 0) return best;
  if (!fault.empty()) throw Failure(fault);
  throw Failure(fmt::format(
      "{}: no row names a piece of the corpus; each row needs a piece's id or file name and its "
      "{}, with a comma, semicolon or tab between",
      table.file, table.noun));
}

bool is_one_of(std::string_view cell, std::initializer_list<std::string_view> words) {
  std::string word = folded(cell);
  std::erase_if(word, [](char letter) { return letter == ' ' || letter == '_' || letter == '#'; });
  return std::ranges::find(words, word) != words.end();
}

// A header names no piece, and either looks like one or shares no cell with the rows below.
// Returns the first row of data; the header, if any, is the row before.
std::size_t find_data(const Sheet& sheet, const SheetRow*& header) {
  const std::span<const SheetRow> rows = sheet.rows;
  std::set<std::string_view> data_cells;
  for (const SheetRow& row : rows.subspan(sheet.first_match)) {
    data_cells.insert(row.cells.begin(), row.cells.end());
  }
  data_cells.erase("");
  const std::size_t width = filled_cells(rows[sheet.first_match]);
  std::size_t first_full = sheet.first_match;
  for (std::size_t r = sheet.first_match; r-- > 0;) {
    if (is_one_of(rows[r].cell(sheet.id_column),
                  {"piece", "id", "file", "filename", "name", "path", "pieceid", "songid"})) {
      header = &rows[r];
      return r + 1;
    }
    if (filled_cells(rows[r]) >= width) first_full = r;
  }
  const auto in_data = [&](const std::string& cell) { return data_cells.contains(cell); };
  if (first_full == sheet.first_match || std::ranges::any_of(rows[first_full].cells, in_data)) {
    return first_full;
  }
  header = &rows[first_full];
  return first_full + 1;
}

std::size_t named_column(const TagTable& table, const SheetRow* header) {
  if (header == nullptr) {
    throw Failure(
        fmt::format("{}: the table has no header, so no column '{}'", table.file, table.column));
  }
  const auto found = std::ranges::find(header->cells, folded(table.column), folded);
  if (found == header->cells.end()) {
    throw Failure(fmt::format("{}:{}: {}", table.file, header->line,
                              unknown_name("column", table.column, header->cells)));
  }
  return static_cast<std::size_t>(found - header->cells.begin());
}

std::size_t find_tag_column(const TagTable& table, std::span<const SheetRow> data,
                            std::size_t id_column, const SheetRow* header) {
  if (!table.column.empty()) return named_column(table, header);
  std::set<std::size_t> used;
  const SheetRow* widest = &data.front();
  for (const SheetRow& row : data) {
    if (row.cell(id_column).empty()) continue;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (column != id_column && !row.cells[column].empty() && used.insert(column).second) {
        widest = &row;
      }
    }
  }
  if (used.size() == 1) return *used.begin();
  std::vector<std::size_t> exact;
  std::vector<std::size_t> likely;
  for (const std::size_t column : used) {
    const std::string_view name = header == nullptr ? "" : header->cell(column);
    if (name.empty() && header != nullptr && column >= header->cells.size()) {
      throw Failure(
          fmt::format("{}:{}: the row has more cells than the header; put a {} that holds "
                      "the delimiter in quotes",
                      table.file, widest->line, table.noun));
    }
    if (is_one_of(name, {table.noun})) exact.push_back(column);
    if (table.noun == "label" &&
        is_one_of(name, {"class", "category", "family", "tunefamily", "genre", "composer"})) {
      likely.push_back(column);
    }
  }
  if (exact.size() == 1) return exact.front();
  if (likely.size() == 1) return likely.front();
  throw Failure(fmt::format(
      "{0}:{1}: several columns could hold the {2}s; head one of them '{2}', or name it with "
      "{2}s = {{ path = \"...\", column = \"...\" }}; a {2} that holds the delimiter needs quotes",
      table.file, widest->line, table.noun));
}

}  // namespace

std::vector<TagRow> parse_tag_table(const TagTable& table, const PieceIndex& pieces) {
  const Sheet sheet = best_sheet(table, pieces);
  const SheetRow* header = nullptr;
  const auto data = std::span(sheet.rows).subspan(find_data(sheet, header));
  const std::size_t tag_column = find_tag_column(table, data, sheet.id_column, header);
  std::vector<TagRow> tags;
  for (const SheetRow& row : data) {
    if (header != nullptr && row.cells == header->cells) continue;  // tables pasted together
    tags.push_back(
        {row.line, std::string(row.cell(sheet.id_column)), composed(row.cell(tag_column))});
  }
  return tags;
}

}  // namespace stretto::host
