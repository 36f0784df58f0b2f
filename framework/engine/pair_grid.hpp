// Distances as tasks read them: a band of rows at a time, so that only a band is ever in memory.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>

#include "engine/distance_source.hpp"

namespace stretto::host {

// The distances from some pieces to each piece of the corpus. A row includes the distance from its
// piece to itself, which is rarely 0.
struct Band {
  std::span<const std::uint32_t> pieces;
  std::size_t width;
  std::span<const double> values;

  // Indexed by piece.
  std::span<const double> row(std::size_t index) const {
    return values.subspan(index * width, width);
  }
};

// The pairs of one layout. Sizes are computed once, when first needed, and shared by the chains and
// fusions that can; another pass costs only a few nanoseconds a pair.
class PairGrid {
 public:
  using Visit = std::function<void(const Band&)>;

  PairGrid(Engine& engine, Layout layout);
  PairGrid(const PairGrid&) = delete;
  PairGrid& operator=(const PairGrid&) = delete;

  // Calls `visit` on this thread, in order of piece. The method has distances.
  void for_each_band(Method method, const Visit& visit);

  // The same, with the mean of the distances in the two directions.
  void for_each_symmetric_band(Method method, const Visit& visit);

  // The same, with a chain's sizes C(xy) in place of distances.
  void for_each_size_band(Method chain, const Visit& visit);

 private:
  using ReadBlock = std::function<void(std::size_t, std::size_t, BlockValues&)>;

  SizeMatrix& sizes(Method chain);
  std::shared_ptr<DistanceSource> source(Method method);
  void assemble(const ReadBlock& read, const Visit& visit) const;

  Engine& engine_;
  Layout layout_;
  std::map<Hash, SizeMatrix> sizes_;
  std::map<Method, std::shared_ptr<DistanceSource>> sources_;
};

}  // namespace stretto::host
