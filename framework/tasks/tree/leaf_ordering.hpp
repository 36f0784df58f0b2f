#pragma once

#include <span>
#include <stretto/distances.hpp>

namespace stretto::host {

// Swaps the sides of merges to make the sum of distances between adjacent leaves small.
//
// It is the optimal leaf ordering of Bar-Joseph, Gifford and Jaakkola (2001), but a merge keeps
// only the 32 most promising end leaves on each side. So it takes linear time, and is exact where
// no side has more leaves than that.
void order_leaves(std::span<Merge> merges, Distances distances);

}  // namespace stretto::host
