#include "vector_numbers.hpp"

namespace stretto::tec {

void VectorNumbers::reset(const PointSet& points, std::size_t additions) {
  if (grid_is_used_) {
    for (const std::uint32_t cell : std::span(used_cells_).first(count_)) grid_[cell] = 0;
  }
  points_ = &points;
  count_ = 0;
  grid_is_used_ = false;
  if (points.cells() == 0) {
    slots_.assign(additions + additions / 2 + 1, 0);
    examples_.resize(additions);
    return;
  }
  if (grid_.size() < points.cells()) grid_.resize(points.cells());
  if (used_cells_.size() < additions) used_cells_.resize(additions);
  grid_is_used_ = true;
}

void VectorNumbers::add(Point from, std::span<const Point> targets, std::uint32_t* numbers) {
  if (!grid_is_used_) {
    for (const Point to : targets) {
      std::uint32_t& number = slots_[slot_of({from, to})];
      if (number == 0) {
        examples_[count_] = {from, to};
        number = ++count_;
      }
      *numbers++ = number;
    }
    return;
  }
  // Whether a vector is new cannot be predicted, so this loop does not branch on it.
  const std::uint64_t origin = points_->key(from);
  std::uint32_t count = count_;
  for (const Point to : targets) {
    const auto cell = static_cast<std::uint32_t>(points_->key(to) - origin);
    const std::uint32_t known = grid_[cell];
    const std::uint32_t is_new = known == 0 ? 1 : 0;
    used_cells_[count] = cell;
    count += is_new;
    *numbers++ = grid_[cell] = known | (count & -is_new);
  }
  count_ = count;
}

std::size_t VectorNumbers::slot_of(Pair vector) const {
  std::size_t slot = home_slot(points_->key(vector), slots_.size());
  while (slots_[slot] != 0 && !points_->same_vector(examples_[slots_[slot] - 1], vector)) {
    if (++slot == slots_.size()) slot = 0;
  }
  return slot;
}

}  // namespace stretto::tec
