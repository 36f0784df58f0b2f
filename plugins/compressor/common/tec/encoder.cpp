#include "encoder.hpp"

namespace stretto::tec {

void Encoder::start(std::span<const std::int64_t> values, std::size_t columns) {
  points_.assign(values, columns);
  progress_.start(points_, options_.algorithm);
  contest_.assign(points_, options_.compactness_region, options_.least_compactness);
  bitset_search_.start(points_, progress_, host_);
  list_search_.start(points_, progress_, host_);
}

bool Encoder::advance() {
  if (progress_.uncovered.size() < parallelogram_ratio.covered) return false;
  contest_.start_round();
  // Lists that are already built are worth keeping for a little longer.
  constexpr std::size_t few = BitsetSearch::capacity;
  if (points_.size() <= few || progress_.in_play(points_).size() <= few / 2) {
    bitset_search_.run_round(contest_);
  } else {
    list_search_.run_round(contest_);
  }
  if (!contest_.has_winner()) return false;

  tec_ = contest_.winner();
  if (options_.remove_redundant_translators) remove_redundant_translators();
  saving_ = progress_.cover(points_, tec_) - tec_.length();
  return true;
}

// From first to last, drops each occurrence that the remaining ones cover between them.
void Encoder::remove_redundant_translators() {
  const Point origin = tec_.pattern.front();
  times_covered_.assign(points_.size(), 0);
  for (const Point anchor : tec_.anchors) {
    points_.translate(tec_.pattern, {origin, anchor}, occurrence_);
    for (const Point point : occurrence_) ++times_covered_[point];
  }
  std::size_t kept = 0;
  for (const Point anchor : tec_.anchors) {
    points_.translate(tec_.pattern, {origin, anchor}, occurrence_);
    if (std::ranges::any_of(occurrence_, [&](Point point) { return times_covered_[point] == 1; })) {
      tec_.anchors[kept++] = anchor;
    } else {
      for (const Point point : occurrence_) --times_covered_[point];
    }
  }
  tec_.anchors.resize(kept);
}

}  // namespace stretto::tec
