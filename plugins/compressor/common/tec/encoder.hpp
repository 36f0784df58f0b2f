#pragma once

#include "bitset_search.hpp"
#include "list_search.hpp"

namespace stretto::tec {

struct Options {
  Algorithm algorithm = Algorithm::cosiatec;
  Region compactness_region = Region::box;
  double least_compactness = 0;
  bool remove_redundant_translators = false;
};

// Covers a set with TECs, greedily. It keeps its memory from one set to the next.
class Encoder {
 public:
  Encoder(Options options, Host host) : options_(options), host_(host) {}

  // Borrows the values, which are as PointSet::assign asks.
  void start(std::span<const std::int64_t> values, std::size_t columns);

  // Chooses one more TEC. Returns false once none is left that would shorten the encoding.
  bool advance();

  // The latest TEC, and by how many points it shortened the encoding.
  const Tec& tec() const { return tec_; }
  std::size_t saving() const { return saving_; }

  const PointSet& points() const { return points_; }
  std::span<const Point> uncovered() const { return progress_.uncovered; }

 private:
  void remove_redundant_translators();

  Options options_;
  Host host_;
  PointSet points_;
  Progress progress_;
  Contest contest_;
  BitsetSearch bitset_search_;
  ListSearch list_search_;
  Tec tec_;
  std::size_t saving_ = 0;
  std::vector<Point> times_covered_;
  std::vector<Point> occurrence_;
};

}  // namespace stretto::tec
