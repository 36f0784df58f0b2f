#pragma once

#include <array>

#include "contest.hpp"
#include "mtp_table.hpp"
#include "point_filter.hpp"
#include "progress.hpp"
#include "runs.hpp"

namespace stretto::tec {

// Finds each round's best TEC in an input of any size.
//
// An MTP has no more translators than any few of its points have, and theirs only dwindle as points
// are removed. So each MTP keeps a few witnesses, and the bound that they put on its ratio. A round
// passes over it unless a witness has gone or the bar has sunk to the bound.
class ListSearch {
 public:
  // It borrows all of these until it is started again.
  void start(const PointSet& points, const Progress& progress, Host host);

  // Enters every TEC that could win. At least four points must be uncovered.
  void run_round(Contest& contest);

 private:
  struct Bound {
    Level ceiling;  // holds for good
    Level level;    // holds while the witnesses remain
  };

  // An MTP under review, and the places where its first two witnesses fit.
  struct Case {
    std::uint32_t mtp;
    std::span<const Pair> places;
  };

  void build(std::size_t least_size);
  void search(Contest& contest);
  void scan(Contest& contest);
  void review(std::span<const std::uint32_t> mtps, Contest& contest);
  bool call_witnesses(std::uint32_t mtp, Ratio bar);
  std::span<const Pair> lead_with_rarest_pair(Pair* witnesses) const;
  bool find_anchors_of_witnesses(Case review, Level bar);
  void examine(std::uint32_t mtp, Contest& contest);
  void keep_anchors_with(Run run, Point origin);
  void count_work(std::size_t steps);
  Pair* witnesses_of(std::size_t mtp) { return &witnesses_[mtp * seats_]; }
  std::size_t in_play() const { return progress_->in_play(*points_).size(); }

  const PointSet* points_ = nullptr;
  const Progress* progress_ = nullptr;
  Host host_;
  std::size_t work_ = 0;  // since the host was last asked whether to stop

  std::vector<Point> members_;  // the points that the table was built on
  std::size_t least_size_ = 0;
  MtpTable table_;
  Runs runs_;
  PointFilter filter_;
  std::vector<Bound> bounds_;
  std::size_t seats_ = 0;  // for witnesses, to each MTP; a witness may take several
  std::vector<Pair> witnesses_;
  std::vector<std::uint32_t> open_;  // includes every MTP whose ceiling reaches the floor
  Level floor_ = 0;
  std::vector<std::uint32_t> favourites_;  // the MTPs that last came near to winning
  std::vector<std::uint32_t> next_favourites_;

  std::vector<Point> anchors_;  // images of the first witness
  std::vector<Point> pattern_;
  std::vector<Run> pattern_runs_;
};

}  // namespace stretto::tec
