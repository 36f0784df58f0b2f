#include "tasks/explain/explain.hpp"

#include <fmt/format.h>

#include <cmath>

#include "engine/chain_inputs.hpp"

namespace stretto::host {
namespace {

double total_cost(std::span<const RowCost> rows) {
  double total = 0;
  for (const RowCost& row : rows) total += row.cost;
  return total;
}

// A viewpoint may make rows that stand for no note.
Passage in_note_rows(const Passage& passage, const ChainInputs& inputs) {
  const std::vector<Piece>& pieces = inputs.corpus().pieces;
  Passage notes{{}, {}, passage.saving};
  for (std::size_t i = 0; i < passage.first_rows.size(); ++i) {
    const std::size_t first = inputs.note_rows(0)[passage.first_rows[i]];
    const std::size_t second = inputs.note_rows(1)[passage.second_rows[i]];
    if (first >= pieces[0].table.rows() || second >= pieces[1].table.rows()) continue;
    notes.first_rows.push_back(first);
    notes.second_rows.push_back(second);
  }
  return notes;
}

std::string range_text(std::string_view noun, double from, double to) {
  return from == to ? fmt::format("{} {}", noun, from) : fmt::format("{}s {}–{}", noun, from, to);
}

}  // namespace

bool can_explain(const Chain& chain) { return chain.compressor.plugin().has_explain(); }

Explanation explain_pair(const Chain& chain, const Corpus& corpus, std::size_t first,
                         std::size_t second) {
  Corpus pair;
  pair.pieces = {corpus.pieces[first], corpus.pieces[second]};
  pair.size = 2;
  pair.shared_columns = corpus.shared_columns;
  const ChainInputs inputs(chain, pair);
  const InHand in_hand(pair.pieces[0].id, pair.pieces[1].id);
  Compressor compressor(chain.compressor);
  const Input source = inputs.input(0).view(), target = inputs.input(1).view();
  stretto_input nothing = source.abi();
  nothing.row_count = 0;
  const std::vector<RowCost> after = compressor.explain(source, target);
  const std::vector<RowCost> alone = compressor.explain(Input(nothing), target);

  std::vector<Passage> passages = shared_passages(alone, after, source.rows());
  for (Passage& passage : passages) passage = in_note_rows(passage, inputs);
  std::erase_if(passages, [](const Passage& passage) { return passage.first_rows.empty(); });
  return {first,
          second,
          chain.name,
          inputs.traits().unit,
          total_cost(alone),
          total_cost(after),
          std::move(passages)};
}

std::string where_in(const Table& notes, std::span<const std::size_t> rows) {
  const auto [first, last] = std::ranges::minmax(rows);
  if (notes.has("bar")) {
    return range_text("bar", double(notes["bar"][first]), double(notes["bar"][last]));
  }
  if (!notes.has("onset")) return range_text("row", double(first + 1), double(last + 1));
  const auto quarters = [&](std::size_t row) {
    return std::round(100 * double(notes["onset"][row]) / double(notes.ticks_per_quarter)) / 100;
  };
  return range_text("quarter", quarters(first), quarters(last));
}

}  // namespace stretto::host
