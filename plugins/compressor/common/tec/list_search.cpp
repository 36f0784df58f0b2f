#include "list_search.hpp"

namespace stretto::tec {

void ListSearch::start(const PointSet& points, const Progress& progress, Algorithm algorithm,
                       Host host) {
  points_ = &points;
  progress_ = &progress;
  algorithm_ = algorithm;
  host_ = host;
  members_.clear();
  least_size_ = 3;
}

void ListSearch::run_round(Contest& contest) {
  const std::vector<Point>& uncovered = progress_->uncovered;
  const bool removes_points = algorithm_ == Algorithm::cosiatec;
  if (members_.empty() || (removes_points && uncovered.size() < members_.size() / 2)) {
    build(least_size_);
  } else if (removes_points && table_.count() > 0) {
    runs_.keep(uncovered);
  }
  scan(contest);
  if (least_size_ > 2 && contest.bar() <= parallelogram_ratio) {
    build(2);
    scan(contest);
  }
}

void ListSearch::build(std::size_t least_size) {
  if (members_.empty() || algorithm_ == Algorithm::cosiatec) members_ = progress_->uncovered;
  least_size_ = least_size;
  table_.build(*points_, members_, least_size, host_);
  favourites_.clear();
  bounds_.resize(table_.count());
  std::size_t largest = 0;
  for (std::size_t mtp = 0; mtp < table_.count(); ++mtp) {
    const std::size_t size = table_.pairs(mtp).size();
    const Level ceiling = level_of(best_ratio(size, members_.size()));
    bounds_[mtp] = {ceiling, ceiling, {}};
    if (size > table_.pairs(largest).size()) largest = mtp;
  }
  if (table_.count() > 0) runs_.assign(*points_, members_, table_.pairs(largest).front());
}

void ListSearch::scan(Contest& contest) {
  // Trying the favourites first raises the bar for the rest.
  next_favourites_.clear();
  for (std::size_t i = favourites_.size(); i-- > 0;) examine(favourites_[i], contest);
  next_favourites_.clear();

  const Point* in_play = runs_.lengths();
  Level bar = level_of(contest.bar());
  for (std::uint32_t mtp = 0; mtp < bounds_.size(); ++mtp) {
    const Bound& bound = bounds_[mtp];
    if (bound.ceiling < bar) continue;
    Point weakest = bound.level < bar ? 1 : 0;
    for (const Pair pair : bound.witnesses) {
      weakest = std::min({weakest, in_play[pair.from], in_play[pair.to]});
    }
    if (weakest != 0) continue;
    examine(mtp, contest);
    bar = level_of(contest.bar());
  }
  favourites_.swap(next_favourites_);
  host_.stop_if_cancelled();
}

void ListSearch::examine(std::uint32_t mtp, Contest& contest) {
  if (work_ > 1 << 20) {
    work_ = 0;
    host_.stop_if_cancelled();
  }
  Bound& bound = bounds_[mtp];
  const std::span<const Pair> pairs = table_.prune(mtp, runs_.lengths());
  const std::size_t size = pairs.size();
  work_ += size + 16;
  const bool is_fixed = algorithm_ == Algorithm::siatec_compress;
  const std::size_t in_play = is_fixed ? members_.size() : progress_->uncovered.size();
  const Level bar = level_of(contest.bar());
  bound.ceiling = size < least_size_ ? 0 : level_of(best_ratio(size, in_play));
  bound.level = bound.ceiling;
  if (bound.ceiling < bar || Ratio{in_play, size + 1} < contest.bar()) return;

  call_witnesses(pairs, bound, bar);
  if (bound.level < bar) return;

  const Point origin = bound.witnesses[0].from;
  runs_.split(pairs, pattern_runs_);
  for (const Run run : pattern_runs_) {
    if (anchors_.size() == 2 || best_ratio(size, anchors_.size()) < contest.bar()) break;
    keep_anchors_with(run, origin);
  }
  if (is_fixed) bound.ceiling = level_of(best_ratio(size, anchors_.size()));
  const std::size_t length = size + anchors_.size() - 1;
  if (Ratio{std::min(size * anchors_.size(), in_play), length} < contest.bar()) return;

  work_ += pattern_runs_.size() * anchors_.size();
  const auto [covered, newly_covered] =
      runs_.cover(pattern_runs_, origin, anchors_, progress_->is_uncovered);
  const Ratio ratio{covered, length};
  if (is_fixed) bound.ceiling = newly_covered > length ? level_of(ratio) : 0;
  if (newly_covered <= length) return;
  next_favourites_.push_back(mtp);
  if (ratio < contest.bar()) return;

  pattern_.clear();
  for (const Pair pair : pairs) pattern_.push_back(pair.from);
  work_ += length * 16;
  contest.enter(pattern_, anchors_, covered);
}

// Leaves as anchors the places to which the first witness can go, taking the others with it.
void ListSearch::call_witnesses(std::span<const Pair> pairs, Bound& bound, Level bar) {
  const Pair first = pairs.front();
  const Pair last = pairs.back();
  bound.witnesses = {first, last, last, last};
  const std::uint32_t between = table_.find({first.from, last.from});
  anchors_.clear();
  if (between == MtpTable::none) {
    anchors_ = {first.from, first.to};
  } else {
    for (const Pair pair : table_.prune(between, runs_.lengths())) anchors_.push_back(pair.from);
  }
  bound.level = level_of(best_ratio(pairs.size(), anchors_.size()));
  for (std::size_t i = 2; i < std::min<std::size_t>(4, pairs.size()); ++i) {
    if (bound.level < bar || anchors_.size() == 2) return;
    bound.witnesses[i] = pairs[i == 2 ? 1 : pairs.size() - 2];
    keep_anchors_with({bound.witnesses[i].from, 1}, first.from);
    bound.level = level_of(best_ratio(pairs.size(), anchors_.size()));
  }
}

void ListSearch::keep_anchors_with(Run run, Point origin) {
  const Point* lengths = runs_.lengths();
  std::size_t kept = 0;
  for (const Point anchor : anchors_) {
    anchors_[kept] = anchor;
    kept += lengths[points_->image(anchor, {origin, run.first})] >= run.length ? 1 : 0;
  }
  work_ += anchors_.size();
  anchors_.resize(kept);
}

}  // namespace stretto::tec
