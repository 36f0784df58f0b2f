#pragma once

#include "point_set.hpp"

namespace stretto::tec {

enum class Algorithm {
  cosiatec,        // each round finds its TECs among the uncovered points
  siatec_compress  // all rounds draw on the TECs of the whole input
};

// How far a greedy cover has come.
struct Progress {
  Algorithm algorithm = Algorithm::cosiatec;
  std::vector<Point> uncovered;  // in search order
  std::vector<std::uint8_t> is_uncovered;

  void start(const PointSet& points, Algorithm chosen) {
    algorithm = chosen;
    uncovered.assign(points.search_order().begin(), points.search_order().end());
    is_uncovered.assign(points.size(), 1);
  }

  bool removes_points() const { return algorithm == Algorithm::cosiatec; }

  // The points among which this round's TECs are found, in search order.
  std::span<const Point> in_play(const PointSet& points) const {
    return removes_points() ? uncovered : points.search_order();
  }

  // Returns the number of points newly covered.
  std::size_t cover(const PointSet& points, const Tec& tec) {
    for (const Point anchor : tec.anchors) {
      for (const Point point : tec.pattern) {
        is_uncovered[points.image(point, {tec.pattern.front(), anchor})] = 0;
      }
    }
    const std::size_t before = uncovered.size();
    std::size_t kept = 0;
    for (const Point point : uncovered) {
      uncovered[kept] = point;
      kept += is_uncovered[point];
    }
    uncovered.resize(kept);
    return before - kept;
  }
};

}  // namespace stretto::tec
