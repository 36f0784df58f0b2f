#pragma once

#include <bit>

#include "point_set.hpp"

namespace stretto::tec {

// A bit for each point of a subset, at a spot that is linear in its key. It stays in cache and
// needs no branch, but a few points that are not in the subset pass too.
class PointFilter {
 public:
  void assign(const PointSet& points) {
    const bool is_dense = points.cells() != 0 && points.cells() <= 512 * points.size();
    const std::size_t spot_count =
        std::bit_ceil(is_dense ? points.cells() + 64 : 128 * points.size());
    shift_ = 32 - std::countr_zero(spot_count);
    // Dense keys keep their order, so that ascending points read neighbouring words.
    const std::uint32_t multiplier = is_dense ? 1U << shift_ : 0x9e3779b9;
    spots_.resize(points.size());
    for (Point point = 0; point < points.end(); ++point) {
      spots_[point] = static_cast<std::uint32_t>(points.key(point)) * multiplier;
    }
    words_.assign(spot_count / 64, 0);
  }

  void keep(std::span<const Point> subset) {
    for (const std::uint32_t spot : spots_) words_[(spot >> shift_) / 64] = 0;
    for (const Point point : subset) {
      const std::uint32_t bit = spots_[point] >> shift_;
      words_[bit / 64] |= std::uint64_t{1} << (bit % 64);
    }
  }

  // Tests points after moving them by a vector. It gives 1 for a pass, and otherwise 0.
  auto test_after(Pair vector) const {
    return [spots = spots_.data(), words = words_.data(), shift = shift_,
            step = spots_[vector.to] - spots_[vector.from]](Point point) {
      const std::uint32_t bit = (spots[point] + step) >> shift;
      return (words[bit / 64] >> (bit % 64)) & 1;
    };
  }

 private:
  int shift_ = 0;
  std::vector<std::uint32_t> spots_;  // by point; the high bits count
  std::vector<std::uint64_t> words_;
};

}  // namespace stretto::tec
