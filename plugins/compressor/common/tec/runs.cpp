#include "runs.hpp"

namespace stretto::tec {

void Runs::assign(const PointSet& points, std::span<const Point> members, Pair stride) {
  points_ = &points;
  next_.resize(points.size());
  previous_.resize(points.size());
  covered_lengths_.resize(points.size());
  covered_.resize(points.size() + 1);
  for (const Point point : members) {
    next_[point] = points.image(point, stride);
    previous_[point] = points.image(point, {stride.to, stride.from});
  }
  keep(members);
}

void Runs::keep(std::span<const Point> members) {
  std::fill_n(lengths_.begin(), points_->size(), 0);
  for (std::size_t i = members.size(); i-- > 0;) {
    lengths_[members[i]] = lengths_[next_[members[i]]] + 1;
  }
}

void Runs::split(std::span<const Pair> mtp, std::vector<Run>& runs) const {
  runs.resize(mtp.size());
  std::size_t count = 0;
  for (const auto [from, to] : mtp) {
    runs[count] = {from, std::min(lengths_[from], lengths_[to])};
    count += std::min(lengths_[previous_[from]], lengths_[previous_[to]]) == 0 ? 1 : 0;
  }
  runs.resize(count);
}

// Going backwards, a run soon meets one that covers the rest of it.
Runs::Coverage Runs::cover(std::span<const Run> pattern, Point origin,
                           std::span<const Point> anchors, std::span<const std::uint8_t> marks) {
  Coverage coverage;
  for (std::size_t i = anchors.size(); i-- > 0;) {
    for (const Run run : pattern) {
      Point point = points_->image(run.first, {origin, anchors[i]});
      for (Point left = run.length; left > 0 && covered_lengths_[point] < left; --left) {
        covered_[coverage.points] = point;
        coverage.points += covered_lengths_[point] == 0 ? 1 : 0;
        covered_lengths_[point] = left;
        point = next_[point];
      }
    }
  }
  for (const Point point : std::span(covered_).first(coverage.points)) {
    covered_lengths_[point] = 0;
    coverage.marked += marks[point];
  }
  return coverage;
}

}  // namespace stretto::tec
