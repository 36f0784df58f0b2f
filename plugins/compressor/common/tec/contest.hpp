#pragma once

#include "regions.hpp"

namespace stretto::tec {

// One round's choice of the best TEC. In order, the better has the higher ratio, the higher
// compactness, more points covered, the larger pattern, the narrower pattern, the smaller bounding
// box, the shorter first step, and the earlier points. So the order of entry does not matter.
class Contest {
 public:
  void assign(const PointSet& points, Region region, double least_compactness);

  void start_round();

  // The ratio to equal. Until there is an entry, it is the least that compresses.
  Ratio bar() const { return bar_; }

  // Enters a TEC that reaches the bar, and its conjugate. The pattern is any occurrence, and the
  // anchors are the images of one of its points, the origin. Neither need be in order.
  void enter(std::span<const Point> pattern, std::span<const Point> anchors, Point origin,
             std::size_t covered);

  bool has_winner() const { return has_leader_; }
  const Tec& winner();

 private:
  struct Merit {
    std::uint64_t pattern_size;
    std::uint64_t region_size;  // at its most compact occurrence
    std::uint64_t covered;
    std::uint64_t width;
    std::uint64_t cross_section;  // of the bounding box
  };

  struct Entry {
    Tec tec;
    Point origin = 0;  // `no_point` once the TEC is in order
    Merit merit{};
  };

  Merit merit_of(std::span<const Point> pattern, std::span<const Point> anchors, Point origin,
                 std::size_t covered);
  void put_in_order(Entry& entry);
  bool is_earlier(const Tec& a, const Tec& b) const;
  void challenge(std::span<const Point> pattern, std::span<const Point> anchors, Point origin,
                 Ratio ratio);

  const PointSet* points_ = nullptr;
  Regions regions_;
  double least_compactness_ = 0;

  Ratio bar_{};
  bool has_leader_ = false;
  Entry leader_;
  Entry challenger_;
};

}  // namespace stretto::tec
