// What clustering plugins take and give.
#pragma once

#include <cstddef>
#include <span>

#include "abi/clustering.h"

namespace stretto {

using Merge = stretto_merge;

// A view of a symmetric matrix that is stored as its upper triangle, without the diagonal.
class Distances {
 public:
  Distances(std::size_t piece_count, double* values) : piece_count_(piece_count), values_(values) {}

  static constexpr std::size_t pair_count(std::size_t piece_count) {
    return piece_count * (piece_count - 1) / 2;
  }

  // Where the pair a < b is stored.
  static constexpr std::size_t index(std::size_t piece_count, std::size_t a, std::size_t b) {
    return a * (2 * piece_count - a - 3) / 2 + b - 1;
  }

  std::size_t piece_count() const { return piece_count_; }
  std::span<double> values() const { return {values_, pair_count(piece_count_)}; }

  // The two pieces differ, and come in either order.
  double& operator()(std::size_t a, std::size_t b) const {
    return values_[a < b ? index(piece_count_, a, b) : index(piece_count_, b, a)];
  }

 private:
  std::size_t piece_count_;
  double* values_;
};

}  // namespace stretto
