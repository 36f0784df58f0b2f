#include "contest.hpp"

#include <limits>
#include <tuple>

namespace stretto::tec {

void Contest::assign(const PointSet& points, Region region, double least_compactness) {
  points_ = &points;
  regions_.assign(points, region);
  least_compactness_ = least_compactness;
}

void Contest::start_round() {
  bar_ = {most_points + 1, most_points};
  has_leader_ = false;
}

void Contest::enter(std::span<const Point> pattern, std::span<const Point> anchors, Point origin,
                    std::size_t covered) {
  const Ratio ratio{covered, pattern.size() + anchors.size() - 1};
  challenge(pattern, anchors, origin, ratio);
  challenge(anchors, pattern, origin, ratio);
}

const Tec& Contest::winner() {
  put_in_order(leader_);
  return leader_.tec;
}

void Contest::challenge(std::span<const Point> pattern, std::span<const Point> anchors,
                        Point origin, Ratio ratio) {
  const Merit merit = merit_of(pattern, anchors, origin, ratio.covered);
  const double compactness =
      static_cast<double>(merit.pattern_size) / static_cast<double>(merit.region_size);
  if (compactness < least_compactness_) return;

  const auto against = [](const Merit& own, const Merit& other) {
    return std::tuple(own.pattern_size * other.region_size, own.covered, own.pattern_size,
                      other.width, other.cross_section);
  };
  const std::strong_ordering order =
      has_leader_ && ratio == bar_ ? against(merit, leader_.merit) <=> against(leader_.merit, merit)
                                   : std::strong_ordering::greater;
  if (order < 0) return;

  challenger_.tec.pattern.assign(pattern.begin(), pattern.end());
  challenger_.tec.anchors.assign(anchors.begin(), anchors.end());
  challenger_.origin = origin;
  challenger_.merit = merit;
  if (order == 0) {
    put_in_order(leader_);
    put_in_order(challenger_);
    if (!is_earlier(challenger_.tec, leader_.tec)) return;
  }
  std::swap(leader_, challenger_);
  bar_ = ratio;
  has_leader_ = true;
}

Contest::Merit Contest::merit_of(std::span<const Point> pattern, std::span<const Point> anchors,
                                 Point origin, std::size_t covered) {
  regions_.set_pattern(pattern, origin);
  Merit merit{pattern.size(), points_->size(), covered, regions_.extent(0), 0};
  for (const Point anchor : anchors) {
    merit.region_size = std::min(merit.region_size, regions_.count(anchor));
    if (merit.region_size == pattern.size()) break;
  }
  merit.cross_section = merit.width == 0 ? 0 : 1;
  for (std::size_t column = 1; column < points_->columns(); ++column) {
    if (__builtin_mul_overflow(merit.cross_section, regions_.extent(column),
                               &merit.cross_section)) {
      merit.cross_section = std::numeric_limits<std::uint64_t>::max();
    }
  }
  return merit;
}

void Contest::put_in_order(Entry& entry) {
  if (entry.origin == no_point) return;
  auto& [pattern, anchors] = entry.tec;
  std::ranges::sort(pattern);
  std::ranges::sort(anchors);
  const Pair to_first_point{entry.origin, pattern.front()};
  points_->translate(pattern, {entry.origin, anchors.front()}, pattern);
  points_->translate(anchors, to_first_point, anchors);
  entry.origin = no_point;
}

// Shorter vectors go first, as they do in SIA's list of MTPs.
bool Contest::is_earlier(const Tec& a, const Tec& b) const {
  const auto first_step = [](const Tec& tec) {
    return Pair{tec.pattern[0], std::min(tec.pattern[1], tec.anchors[1])};
  };
  const std::strong_ordering order = points_->compare(first_step(a), first_step(b));
  return order != 0 ? order < 0 : a < b;
}

}  // namespace stretto::tec
