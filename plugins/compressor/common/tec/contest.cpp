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

void Contest::enter(std::span<const Point> pattern, std::span<const Point> anchors,
                    std::size_t covered) {
  points_->translate(anchors, {pattern.front(), std::ranges::min(pattern)}, entry_.anchors);
  std::ranges::sort(entry_.anchors);
  points_->translate(pattern, {std::ranges::min(pattern), entry_.anchors.front()}, entry_.pattern);
  std::ranges::sort(entry_.pattern);
  const Ratio ratio{covered, entry_.length()};
  const bool is_tie = has_leader_ && ratio == bar_;

  std::optional<Merit> merit;
  if (is_tie || least_compactness_ > 0) {
    const bool is_leader =
        (entry_.pattern == leader_.pattern && entry_.anchors == leader_.anchors) ||
        (entry_.pattern == leader_.anchors && entry_.anchors == leader_.pattern);
    if (is_tie && is_leader) return;
    merit = orient(entry_, covered);
    if (!merit) return;
  }
  if (is_tie) {
    winner();
    const std::strong_ordering order = compare(*merit, *leader_merit_);
    if (order < 0 || (order == 0 && is_earlier(leader_, entry_))) return;
  }
  std::swap(leader_, entry_);
  leader_merit_ = merit;
  bar_ = ratio;
  has_leader_ = true;
}

const Tec& Contest::winner() {
  if (!leader_merit_) leader_merit_ = orient(leader_, bar_.covered);
  return leader_;
}

Contest::Merit Contest::merit_of(const std::vector<Point>& pattern,
                                 const std::vector<Point>& anchors, std::size_t covered) {
  regions_.set_pattern(pattern);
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

// Turns a TEC into its conjugate if that is better. Gives nothing if neither is compact enough.
std::optional<Contest::Merit> Contest::orient(Tec& tec, std::size_t covered) {
  Merit merit = merit_of(tec.pattern, tec.anchors, covered);
  const Merit conjugate = merit_of(tec.anchors, tec.pattern, covered);
  const std::strong_ordering order = compare(merit, conjugate);
  if (order < 0 || (order == 0 && tec.anchors < tec.pattern)) {
    tec.pattern.swap(tec.anchors);
    merit = conjugate;
  }
  const double compactness =
      static_cast<double>(merit.pattern_size) / static_cast<double>(merit.region_size);
  return compactness >= least_compactness_ ? std::optional(merit) : std::nullopt;
}

// Shorter vectors go first, as they do in SIA's list of MTPs.
bool Contest::is_earlier(const Tec& a, const Tec& b) const {
  const auto first_step = [](const Tec& tec) {
    return Pair{tec.pattern[0], std::min(tec.pattern[1], tec.anchors[1])};
  };
  const std::strong_ordering order = points_->compare(first_step(a), first_step(b));
  return order != 0 ? order < 0 : a < b;
}

// Greater is better.
std::strong_ordering Contest::compare(const Merit& a, const Merit& b) {
  const auto against = [](const Merit& own, const Merit& other) {
    return std::tuple(own.pattern_size * other.region_size, own.covered, own.pattern_size,
                      other.width, other.cross_section);
  };
  return against(a, b) <=> against(b, a);
}

}  // namespace stretto::tec
