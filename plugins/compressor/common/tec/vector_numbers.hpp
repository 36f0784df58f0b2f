#pragma once

#include "point_set.hpp"

namespace stretto::tec {

// Numbers distinct forward vectors 1, 2, 3 and so on, in the order that they are first added.
class VectorNumbers {
 public:
  // Forgets every vector, and makes room for this many additions.
  void reset(const PointSet& points, std::size_t additions);

  // Adds the vector from one point to each of some later ones, and hands on each number in turn.
  template <class Receiver>
  [[gnu::always_inline]] void add(Point from, std::span<const Point> targets, Receiver receive) {
    if (points_->cells() == 0) {
      for (const Point to : targets) receive(add_hashed({from, to}));
      return;
    }
    const std::uint64_t* const keys = points_->keys();
    const std::uint64_t origin = keys[from];
    std::uint32_t* const grid = grid_.data();
    const std::uint32_t forgotten = forgotten_;
    std::uint32_t latest = forgotten + count_;
    for (const Point to : targets) {
      // Whether a vector is new cannot be predicted, so this is arithmetic and not a branch.
      std::uint32_t& entry = grid[keys[to] - origin];
      const std::uint32_t is_new = (entry - forgotten - 1) >> 31;
      latest += is_new;
      entry ^= (entry ^ latest) & -is_new;
      receive(entry - forgotten);
    }
    count_ = latest - forgotten;
  }

  std::uint32_t count() const { return count_; }

  // 0 for a vector that was not added.
  std::uint32_t find(Pair vector) const {
    if (points_->cells() == 0) return slots_[slot_of(vector)];
    return std::max(grid_[points_->key(vector)], forgotten_) - forgotten_;
  }

 private:
  std::uint32_t add_hashed(Pair vector);
  std::size_t slot_of(Pair vector) const;

  const PointSet* points_ = nullptr;
  std::uint32_t count_ = 0;

  // Where the points have cells. Entries count on from one reset to the next, so none is cleared.
  std::vector<std::uint32_t> grid_;  // by key
  std::uint32_t forgotten_ = 0;      // entries up to this are from before the last reset

  // Where they have none:
  std::vector<std::uint32_t> slots_;  // numbers by hash
  std::vector<Pair> examples_;        // vectors by number
};

}  // namespace stretto::tec
