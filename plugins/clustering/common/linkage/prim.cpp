#include <limits>

#include "clustering/common/linkage/joins.hpp"

namespace stretto::linkage {

std::vector<Join> minimum_spanning_tree(Distances distances, const Host& host) {
  const std::size_t count = distances.piece_count();
  const double* values = distances.values().data();
  // For each piece `a` outside the tree, in order, its shortest edge to the tree.
  std::vector<Join> outside;
  for (std::size_t a = 1; a < count; ++a) {
    outside.push_back({a, 0, std::numeric_limits<double>::infinity()});
  }
  std::vector<Join> tree;
  std::size_t added = 0;
  std::size_t before = 0;  // how many outside pieces precede `added`
  while (!outside.empty()) {
    host.stop_if_cancelled();
    std::size_t best = 0;
    double shortest = outside[0].height;
    const auto relax = [&](std::size_t i, double distance) {
      Join& edge = outside[i];
      if (distance < edge.height) [[unlikely]]
        edge = {edge.a, added, distance};
      if (edge.height < shortest) [[unlikely]] {
        best = i;
        shortest = edge.height;
      }
    };
    const auto in_column = [&](std::size_t i) {
      return values + Distances::index(count, outside[i].a, added);
    };
    for (std::size_t i = 0; i < before; ++i) {
      if (i + prefetch_ahead < before) __builtin_prefetch(in_column(i + prefetch_ahead), 0, 2);
      relax(i, *in_column(i));
    }
    for (std::size_t i = before; i < outside.size(); ++i) {
      relax(i, values[Distances::index(count, added, outside[i].a)]);
    }
    added = tree.emplace_back(outside[best]).a;
    before = best;
    outside.erase(outside.begin() + static_cast<std::ptrdiff_t>(best));
  }
  return tree;
}

}  // namespace stretto::linkage
