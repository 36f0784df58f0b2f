#include "engine/layout.hpp"

#include <numeric>

namespace stretto::host {
namespace {

constexpr std::size_t group_size = 128;

Range append_part(Layout& layout, const PieceList& pieces) {
  const std::size_t first_group = layout.groups.size();
  const std::size_t start = layout.pieces.size();
  layout.pieces.insert(layout.pieces.end(), pieces.begin(), pieces.end());
  for (std::size_t at = start; at < layout.pieces.size(); at += group_size) {
    layout.groups.push_back({at, std::min(at + group_size, layout.pieces.size())});
  }
  return {first_group, layout.groups.size()};
}

// Lays out the corpus with the chosen pieces first, and returns their groups.
Range append_corpus(Layout& layout, const Corpus& corpus, std::span<const std::size_t> chosen) {
  std::vector<bool> is_chosen(corpus.size);
  for (const std::size_t piece : chosen) is_chosen[piece] = true;
  PieceList front;
  PieceList back;
  for (std::uint32_t piece = 0; piece < corpus.size; ++piece) {
    (is_chosen[piece] ? front : back).push_back(piece);
  }
  const Range groups = append_part(layout, front);
  append_part(layout, back);
  layout.columns = layout.all();
  return groups;
}

}  // namespace

Layout square_layout(const Corpus& corpus) {
  Layout layout;
  append_corpus(layout, corpus, {});
  layout.rows = layout.reference = layout.columns;
  return layout;
}

Layout rows_layout(const Corpus& corpus, std::span<const std::size_t> rows) {
  Layout layout;
  layout.rows = append_corpus(layout, corpus, rows);
  layout.reference = layout.columns;
  return layout;
}

Layout query_layout(const Corpus& corpus) {
  std::vector<std::size_t> sample(std::min(corpus.size, query_reference_size));
  for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = i * corpus.size / sample.size();
  PieceList queries(corpus.pieces.size() - corpus.size);
  std::iota(queries.begin(), queries.end(), corpus.size);
  Layout layout;
  layout.reference = append_corpus(layout, corpus, sample);
  layout.rows = append_part(layout, queries);
  return layout;
}

}  // namespace stretto::host
