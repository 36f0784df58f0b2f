// Numbers distinct points in order of first appearance, so that coders compare single integers.
#pragma once

#include <span>

#include "compressor/common/symbols/id_table.hpp"

namespace stretto::symbols {

using Point = std::span<const std::int64_t>;

// It borrows its points.
class Alphabet {
 public:
  // Empties it, for points of this many values.
  void reset(std::size_t width);
  void truncate(Id size) { ids_.truncate(size); }

  // Stores the symbol of each of `count` points, and learns the new ones.
  void add(const std::int64_t* values, std::size_t count, Id* symbols);

  Id size() const { return ids_.size(); }
  std::size_t width() const { return width_; }
  Point point(Id symbol) const { return {points_[symbol], width_}; }

  // The symbol of the point that is all zeros, or no_id.
  Id symbol_of_origin() const { return ids_.find(origin_key_); }

  // Keys that are positive sort as their points do. A point too large for that has a negative one.
  std::int64_t key(Id symbol) const { return static_cast<std::int64_t>(ids_.key(symbol)); }

 private:
  template <std::size_t FixedWidth>
  void add_block(const std::int64_t* values, std::size_t count, Id* symbols);

  IdTable ids_;
  std::vector<const std::int64_t*> points_;
  std::size_t width_ = 0;
  std::uint64_t origin_key_ = 1;
};

}  // namespace stretto::symbols
