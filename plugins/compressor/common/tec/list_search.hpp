#pragma once

#include <array>

#include "contest.hpp"
#include "mtp_table.hpp"
#include "progress.hpp"
#include "runs.hpp"

namespace stretto::tec {

// Finds each round's best TEC in an input of any size.
//
// An MTP has no more translators than any four of its points have, and theirs only dwindle as
// points are removed. So each MTP keeps up to four witnesses and the bound that they put on its
// ratio. A round passes over it unless a witness has gone or the bar has sunk to the bound.
class ListSearch {
 public:
  // It borrows all of these until it is started again.
  void start(const PointSet& points, const Progress& progress, Algorithm algorithm, Host host);

  // Enters every TEC that could win. At least four points must be uncovered.
  void run_round(Contest& contest);

 private:
  struct Bound {
    Level ceiling;  // holds for good
    Level level;    // holds while the witnesses remain
    std::array<Pair, 4> witnesses;
  };

  void build(std::size_t least_size);
  void scan(Contest& contest);
  void examine(std::uint32_t mtp, Contest& contest);
  void call_witnesses(std::span<const Pair> pairs, Bound& bound, Level bar);
  void keep_anchors_with(Run run, Point origin);

  const PointSet* points_ = nullptr;
  const Progress* progress_ = nullptr;
  Algorithm algorithm_ = Algorithm::cosiatec;
  Host host_;

  std::vector<Point> members_;  // the points that the table was built on
  std::size_t least_size_ = 0;
  MtpTable table_;
  Runs runs_;
  std::vector<Bound> bounds_;
  std::vector<std::uint32_t> favourites_;  // the MTPs that last came near to winning
  std::vector<std::uint32_t> next_favourites_;
  std::size_t work_ = 0;  // since the host was last asked whether to stop

  std::vector<Point> anchors_;
  std::vector<Point> pattern_;
  std::vector<Run> pattern_runs_;
};

}  // namespace stretto::tec
