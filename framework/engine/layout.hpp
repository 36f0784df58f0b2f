// Which pairs a task needs. Pieces are put in an order in which each part is one run of groups.
#pragma once

#include <span>
#include <vector>

#include "corpus/corpus.hpp"
#include "engine/tile.hpp"

namespace stretto::host {

struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
};

struct Layout {
  PieceList pieces;           // by position
  std::vector<Range> groups;  // of positions; two groups make a block, the unit of storage
  // These are ranges of groups.
  Range rows;       // the pieces whose distances are wanted
  Range columns;    // the corpus
  Range reference;  // the pieces that corpus-wide figures are taken over

  std::span<const std::uint32_t> pieces_of(std::size_t group) const {
    return std::span(pieces).subspan(groups[group].begin, groups[group].size());
  }
  Range all() const { return {0, groups.size()}; }
};

// Every piece of the corpus against every other.
Layout square_layout(const Corpus& corpus);

// Some pieces of the corpus against all of it.
Layout rows_layout(const Corpus& corpus, std::span<const std::size_t> rows);

// The queries against the corpus. Corpus-wide figures come from an even sample of it, so that the
// work stays linear.
inline constexpr std::size_t query_reference_size = 128;
Layout query_layout(const Corpus& corpus);

}  // namespace stretto::host
