// Patterns as the MIREX task states them: sets of points that say nothing of voices or spelling.
#pragma once

#include <compare>
#include <cstdint>
#include <stretto/table.hpp>
#include <string>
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

// An analyst's patterns for one piece.
struct Truth {
  std::vector<PointPattern> patterns;
  std::vector<std::string> names;     // of each pattern
  std::vector<std::string> warnings;  // where it does not fit the piece, each with its place
};

// The point of each row. Throws Error if the piece lacks `onset` or `midi`.
std::vector<ScorePoint> points_of(const Table& piece);

// Sorted, with each point once.
Occurrence distinct(std::vector<ScorePoint> points);

// Rounded half up, as the readers round. A decimal that falls just short of a half counts as one.
std::int64_t ticks_of(double quarters, std::int64_t ticks_per_quarter);

}  // namespace stretto::host
