#pragma once

#include "point_set.hpp"

namespace stretto::tec {

// Numbers distinct forward vectors 1, 2, 3 and so on, in the order that they are first added.
class VectorNumbers {
 public:
  // Forgets every vector, and makes room for this many additions.
  void reset(const PointSet& points, std::size_t additions);

  // Adds the vector from one point to each of some later ones, and stores their numbers.
  void add(Point from, std::span<const Point> targets, std::uint32_t* numbers);

  std::uint32_t count() const { return count_; }

  // 0 for a vector that was not added.
  std::uint32_t find(Pair vector) const {
    return points_->cells() != 0 ? grid_[points_->key(vector)] : slots_[slot_of(vector)];
  }

 private:
  std::size_t slot_of(Pair vector) const;

  const PointSet* points_ = nullptr;
  std::uint32_t count_ = 0;

  // Where the points have cells:
  std::vector<std::uint32_t> grid_;        // numbers by key
  std::vector<std::uint32_t> used_cells_;  // keys by number
  bool grid_is_used_ = false;

  // Where they have none:
  std::vector<std::uint32_t> slots_;  // numbers by hash
  std::vector<Pair> examples_;        // vectors by number
};

}  // namespace stretto::tec
