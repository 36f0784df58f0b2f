#pragma once

#include <stretto/plugin.hpp>

#include "contest.hpp"
#include "progress.hpp"
#include "vector_numbers.hpp"

namespace stretto::tec {

// Finds each round's best TEC among few points, where an MTP is a few words of bits. The places
// that a pattern fits are then the AND of the MTPs of the vectors from its first point to the rest.
class BitsetSearch {
 public:
  static constexpr std::size_t capacity = 256;
  static constexpr std::size_t level_padding = 16;  // zeros, for the last SIMD vector to read

  // It borrows all of these until it is started again.
  void start(const PointSet& points, const Progress& progress, Host host);

  // Enters every TEC that could win. At least four points must be uncovered.
  void run_round(Contest& contest);

  // What lasts from round to round. Bit i of a set stands for members[i].
  struct State {
    const PointSet* points = nullptr;
    const Progress* progress = nullptr;

    std::vector<Point> members;
    std::size_t least_size = 0;
    bool is_built = false;
    VectorNumbers numbers;
    std::vector<std::uint16_t> number_of_pair;  // members by members
    std::vector<std::uint64_t> mtps;            // by vector; the first is the members in play
    std::size_t words_used = 0;                 // the rest are zero

    std::vector<std::uint16_t> candidates;  // the vectors whose MTPs are large enough
    std::vector<Level> levels;              // a bound on the ratio of each
    std::size_t candidate_count = 0;

    std::vector<std::uint32_t> stamps;  // by point: the last count of coverage that met it
    std::uint32_t stamp = 0;
  };

 private:
  void choose_members(std::size_t least_size);

  State state_;
  Host host_;
};

}  // namespace stretto::tec
