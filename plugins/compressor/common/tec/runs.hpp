#pragma once

#include "point_set.hpp"

namespace stretto::tec {

// Points that follow one another, each a stride after the last.
struct Run {
  Point first;
  Point length;
};

// The points in play, as runs along one stride. An ostinato or a grid has thousands of patterns
// with thousands of occurrences each, but few runs, so patterns are matched a run at a time.
class Runs {
 public:
  // The members are in search order, and the stride is a forward vector.
  void assign(const PointSet& points, std::span<const Point> members, Pair stride);

  // Leaves in play only these, which were among the last members.
  void keep(std::span<const Point> members);

  // By point, the length of the run from there on. It is 0 out of play, and for `no_point`.
  const Point* lengths() const { return lengths_.data(); }

  // Splits the MTP that these pairs start from.
  void split(std::span<const Pair> mtp, std::vector<Run>& runs) const;

  struct Coverage {
    std::size_t points = 0;
    std::size_t marked = 0;
  };

  // What a pattern covers when moved from `origin` to each anchor, and how much of that is marked.
  // It is quickest if the anchors are in search order.
  Coverage cover(std::span<const Run> pattern, Point origin, std::span<const Point> anchors,
                 std::span<const std::uint8_t> marks);

 private:
  const PointSet* points_ = nullptr;
  std::vector<Point> next_;
  std::vector<Point> previous_;
  std::vector<Point> lengths_ = std::vector<Point>(no_point + 1);
  std::vector<Point> covered_lengths_;  // by point; zero between calls
  std::vector<Point> covered_;
};

}  // namespace stretto::tec
