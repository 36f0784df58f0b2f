#include "vector_numbers.hpp"

#include <utility>

namespace stretto::tec {

void VectorNumbers::reset(const PointSet& points, std::size_t additions) {
  points_ = &points;
  forgotten_ += std::exchange(count_, 0);
  if (forgotten_ >= 1U << 30) {
    grid_.clear();
    forgotten_ = 0;
  }
  if (points.cells() == 0) {
    // A small table can afford to be emptier.
    slots_.assign(additions + additions / 2 + std::min<std::size_t>(4 * additions + 1, 1 << 17), 0);
    examples_.resize(additions);
  } else if (grid_.size() < points.cells()) {
    grid_.resize(points.cells());
  }
}

std::uint32_t VectorNumbers::add_hashed(Pair vector) {
  std::uint32_t& number = slots_[slot_of(vector)];
  if (number == 0) {
    examples_[count_] = vector;
    number = ++count_;
  }
  return number;
}

std::size_t VectorNumbers::slot_of(Pair vector) const {
  std::size_t slot = home_slot(points_->key(vector), slots_.size());
  while (slots_[slot] != 0 && !points_->same_vector(examples_[slots_[slot] - 1], vector)) {
    if (++slot == slots_.size()) slot = 0;
  }
  return slot;
}

}  // namespace stretto::tec
