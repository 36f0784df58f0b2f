#pragma once

#include <cstddef>
#include <span>
#include <stretto/distances.hpp>
#include <vector>

namespace stretto::host {

// A square of mean distances, small enough to draw. A cell with no pair of pieces in it is NaN.
struct MatrixThumbnail {
  std::size_t side = 0;
  std::vector<float> cells;
};

// A cell for each pair of pieces, or, in a large corpus, for each block of pairs.
MatrixThumbnail thumbnail_of(Distances distances, std::span<const std::size_t> order);

}  // namespace stretto::host
