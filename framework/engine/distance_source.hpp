// Distances over a layout, a block at a time. They are cheap beside sizes, so none are stored.
#pragma once

#include <memory>
#include <vector>

#include "engine/size_matrix.hpp"

namespace stretto::host {

class DistanceSource {
 public:
  virtual ~DistanceSource() = default;

  // Computes whatever read() will need for these groups.
  virtual void require(Range rows, Range columns) = 0;

  // The threads of a parallel_for may call it side by side.
  virtual void read(std::size_t row_group, std::size_t column_group, BlockValues& distances) = 0;
};

// A metric on a chain's sizes. The source borrows all its arguments.
std::shared_ptr<DistanceSource> metric_distances(const Setup& metric, SizeMatrix& sizes,
                                                 const Layout& layout, const Corpus& corpus);

// Each distance less its row piece's mean, over its deviation; then the mean of the two directions,
// and of the parts. This takes out the effects of length and of pieces that are near to everything.
std::shared_ptr<DistanceSource> standardised_distances(
    std::vector<std::shared_ptr<DistanceSource>> parts, const Layout& layout);

// Each distance less the means of both its pieces, plus the mean of all; then the mean of the two
// directions. It takes out all of a piece's nearness to everything, which a tree needs.
std::shared_ptr<DistanceSource> centred_distances(std::shared_ptr<DistanceSource> source,
                                                  const Layout& layout);

}  // namespace stretto::host
