// What classification and queries keep of a distance matrix: it grows with the corpus, not its
// square.
#pragma once

#include <optional>
#include <vector>

#include "engine/pair_grid.hpp"
#include "tasks/classify/classes.hpp"

namespace stretto::host {

struct Neighbour {
  std::uint32_t piece;
  double distance;
};

struct RankedRow {
  std::vector<Neighbour> nearest;           // in order
  std::optional<double> average_precision;  // none unless a candidate has the piece's class
  // The span that the vote rescales to [0, 1].
  double least = 0;
  double greatest = 0;
};

// By piece. Pieces that are not rows of the grid have empty entries.
using Ranking = std::vector<RankedRow>;

// Ranks the candidates for each row of the grid, less the row's own piece and group. Ties go by a
// hash of the notes, so neither labels nor file order decide them. Each row's span is its own.
Ranking rank_pieces(PairGrid& grid, Method method, const Corpus& corpus, const Classes& classes,
                    std::span<const std::uint32_t> candidates, std::size_t kept);

// Gives every row the span of all the distances between different pieces, as CCD does.
void share_span(Ranking& ranking);

}  // namespace stretto::host
