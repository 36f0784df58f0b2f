// How well a tree keeps the distances, and how well its clusters keep the labels.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <stretto/distances.hpp>

namespace stretto::host {

// The correlation, over pairs of pieces, of their distance with the height at which they join.
// None if either is the same for every pair.
std::optional<double> cophenetic_correlation(std::span<const Merge> merges, Distances distances);

struct ClusterAgreement {
  double adjusted_rand_index = 0;
  double purity = 0;  // the share of pieces that have their cluster's commonest label
};

// Both give a number for each of at least two pieces.
ClusterAgreement agreement(std::span<const std::size_t> clusters,
                           std::span<const std::size_t> labels);

}  // namespace stretto::host
