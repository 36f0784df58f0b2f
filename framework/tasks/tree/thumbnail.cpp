#include "tasks/tree/thumbnail.hpp"

#include <algorithm>
#include <limits>

namespace stretto::host {

MatrixThumbnail thumbnail_of(Distances distances, std::span<const std::size_t> order) {
  const std::size_t side = std::min<std::size_t>(order.size(), 640);
  std::vector<std::size_t> bin_of(order.size());
  for (std::size_t place = 0; place < order.size(); ++place) {
    bin_of[order[place]] = place * side / order.size();
  }
  std::vector<double> sums(side * side, 0), counts(side * side, 0);
  for (std::size_t a = 0; a < order.size(); ++a) {
    for (std::size_t b = a + 1; b < order.size(); ++b) {
      sums[bin_of[a] * side + bin_of[b]] += distances(a, b);
      counts[bin_of[a] * side + bin_of[b]] += 1;
    }
  }
  MatrixThumbnail thumbnail{side, {}};
  for (std::size_t cell = 0; cell < sums.size(); ++cell) {
    const std::size_t mirror = cell % side * side + cell / side;
    const double count = counts[cell] + counts[mirror];
    thumbnail.cells.push_back(count > 0 ? static_cast<float>((sums[cell] + sums[mirror]) / count)
                                        : std::numeric_limits<float>::quiet_NaN());
  }
  return thumbnail;
}

}  // namespace stretto::host
