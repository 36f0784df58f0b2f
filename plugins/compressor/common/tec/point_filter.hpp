#pragma once

#include <bit>

#include "point_set.hpp"

namespace stretto::tec {

// A mark for each point of a subset, at a spot that is linear in its key. Testing it takes no
// branch, but a few points that are not in the subset pass too.
class PointFilter {
 public:
  void assign(const PointSet& points) {
    const bool is_dense = points.cells() != 0 && points.cells() <= 512 * points.size();
    marks_.assign(std::bit_ceil(is_dense ? points.cells() + 1 : 64 * points.size()), 0);
    shift_ = 32 - std::countr_zero(marks_.size());
    // Dense keys keep their order, so that points in search order read neighbouring marks.
    const std::uint32_t multiplier = is_dense ? 1U << shift_ : 0x9e3779b9;
    spots_.resize(points.size());
    for (Point point = 0; point < points.end(); ++point) {
      spots_[point] = static_cast<std::uint32_t>(points.key(point)) * multiplier;
    }
  }

  void keep(std::span<const Point> subset) {
    for (const std::uint32_t spot : spots_) marks_[spot >> shift_] = 0;
    for (const Point point : subset) marks_[spots_[point] >> shift_] = 1;
  }

  // Tests points after moving them by a vector. It gives 1 for a pass, and otherwise 0.
  auto test_after(Pair vector) const {
    return [spots = spots_.data(), marks = marks_.data(), shift = shift_,
            step = spots_[vector.to] - spots_[vector.from]](Point point) -> std::size_t {
      return marks[(spots[point] + step) >> shift];
    };
  }

 private:
  int shift_ = 0;
  std::vector<std::uint32_t> spots_;  // by point; the high bits count
  std::vector<std::uint8_t> marks_;
};

}  // namespace stretto::tec
