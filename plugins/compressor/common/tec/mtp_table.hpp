#pragma once

#include <memory>
#include <stretto/plugin.hpp>

#include "vector_numbers.hpp"

namespace stretto::tec {

// SIA: the maximal translatable pattern (MTP) of each forward vector, as the list, in search order,
// of the pairs of points that are that vector apart.
class MtpTable {
 public:
  // Lists the MTPs, among these points in search order, that have at least `least_size` points.
  void build(const PointSet& points, std::span<const Point> members, std::size_t least_size,
             const Host& host);

  std::size_t count() const { return lists_.size() - 1; }
  std::size_t mean_size() const { return used_ / count(); }
  std::span<Pair> pairs(std::size_t mtp) const { return list(mtp + 1); }

  // The pairs that are this forward vector apart, or none if they were too few to list.
  std::span<const Pair> pairs_like(Pair vector) const { return list(listed_.find(vector)); }

  // Drops for good the pairs that have lost a point, which is one whose mark is zero.
  std::span<Pair> prune(std::size_t mtp, const Point* marks) {
    const std::span<Pair> all = pairs(mtp);
    std::size_t kept = 0;
    for (const Pair pair : all) {
      all[kept] = pair;
      kept += std::min(marks[pair.from], marks[pair.to]) != 0 ? 1 : 0;
    }
    lists_[mtp + 1].size = static_cast<std::uint32_t>(kept);
    return all.first(kept);
  }

 private:
  struct List {
    std::uint32_t start;
    std::uint32_t size;
  };

  std::span<Pair> list(std::size_t number) const {
    return {pairs_.get() + lists_[number].start, lists_[number].size};
  }
  std::size_t find_band_ends(std::uint64_t longest);
  std::span<const Point> targets_of(std::size_t i) const {
    return members_.subspan(band_starts_[i], band_ends_[i] - band_starts_[i]);
  }
  void count_by_key(std::uint64_t least_key, std::size_t key_count);
  void count_by_number(std::size_t band_size);
  void list_band(std::size_t least_size);

  const PointSet* points_ = nullptr;
  std::span<const Point> members_;
  std::unique_ptr<Pair[]> pairs_;  // left unset, so that what stays unused takes no memory
  std::size_t capacity_ = 0;
  std::uint32_t used_ = 0;
  std::vector<List> lists_;  // by the vector's number, so the first is empty
  VectorNumbers listed_;

  // A band is the vectors within a range of lengths. Member i pairs with [starts[i], ends[i]).
  std::vector<Point> band_starts_;
  std::vector<Point> band_ends_;
  VectorNumbers band_vectors_;
  std::vector<std::uint32_t> band_numbers_;  // for each pair
  std::vector<std::uint32_t> band_cursors_;  // for each vector
};

}  // namespace stretto::tec
