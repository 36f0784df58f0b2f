// Patterns as the MIREX task states them: sets of points that say nothing of voices or spelling.
#pragma once

#include <compare>
#include <cstdint>
#include <vector>

namespace stretto::host {

struct ScorePoint {
  std::int64_t onset = 0;  // in ticks
  std::int64_t midi = 0;
  auto operator<=>(const ScorePoint&) const = default;
};

// Sorted, and never empty. A point that a truth file lists twice stays twice.
using Occurrence = std::vector<ScorePoint>;

// One occurrence or more.
using PointPattern = std::vector<Occurrence>;

}  // namespace stretto::host
