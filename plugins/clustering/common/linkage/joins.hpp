// The two algorithms behind the linkages. Each finds the merges in an order of its own.
#pragma once

#include <vector>

#include "clustering/common/linkage/linkage.hpp"

namespace stretto::linkage {

// Each step down a column of the matrix misses the cache, so loops ask this many steps ahead.
constexpr std::size_t prefetch_ahead = 32;

// The clusters that hold pieces a and b merge at this height.
struct Join {
  std::size_t a;
  std::size_t b;
  double height;
};

// For single linkage, by Prim's algorithm.
std::vector<Join> minimum_spanning_tree(Distances distances, const Host& host);

// For the other methods. It overwrites the distances.
std::vector<Join> nearest_neighbour_chain(Method method, Distances distances, const Host& host);

}  // namespace stretto::linkage
