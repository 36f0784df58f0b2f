#include "runs.hpp"

namespace stretto::tec {

void Runs::assign(const PointSet& points, std::span<const Point> members, Pair stride) {
  points_ = &points;
  next_.resize(points.size());
  previous_.resize(points.size());
  covered_lengths_.resize(points.size());
  cells_in_play_.assign(3 * points.cells() / 64 + 1, 0);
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
  if (points_->cells() == 0) return;
  const auto cell_of = [this](Point point) { return points_->cells() + points_->key(point); };
  for (const Point point : points_->search_order()) cells_in_play_[cell_of(point) / 64] = 0;
  for (const Point point : members) {
    cells_in_play_[cell_of(point) / 64] |= std::uint64_t{1} << (cell_of(point) % 64);
  }
}

std::pair<std::size_t, std::size_t> Runs::count_fits(std::span<const Pair> pairs, Pair first,
                                                     Pair second) const {
  std::size_t with_first = 0;
  std::size_t with_both = 0;
  if (points_->cells() == 0) {
    for (const Pair pair : pairs) {
      if (lengths_[points_->image(pair.from, first)] == 0) continue;
      ++with_first;
      with_both += lengths_[points_->image(pair.from, second)] != 0 ? 1 : 0;
    }
    return {with_first, with_both};
  }
  const auto bit = [this](std::uint64_t cell) { return cells_in_play_[cell / 64] >> (cell % 64); };
  const std::uint64_t first_step = points_->cells() + points_->key(first);
  const std::uint64_t second_step = points_->cells() + points_->key(second);
  for (const Pair pair : pairs) {
    const std::uint64_t fits = bit(points_->key(pair.from) + first_step) & 1;
    with_first += fits;
    with_both += fits & bit(points_->key(pair.from) + second_step);
  }
  return {with_first, with_both};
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
