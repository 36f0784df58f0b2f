// What follows from a tree's merges alone. A tree of n pieces has n - 1 merges, and n is at
// least 1.
#pragma once

#include <cstddef>
#include <span>
#include <stretto/distances.hpp>
#include <vector>

namespace stretto::host {

// The pieces from left to right.
std::vector<std::size_t> leaf_order(std::span<const Merge> merges);

// For each piece and then each merge, the place in leaf_order of its leftmost piece.
std::vector<std::size_t> first_places(std::span<const Merge> merges);

// Each piece's cluster once the last merges are undone, numbered from 0 and from left to right.
// The count is from 1 to the number of pieces.
std::vector<std::size_t> cut_tree(std::span<const Merge> merges, std::size_t cluster_count);

}  // namespace stretto::host
