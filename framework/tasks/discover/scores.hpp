// How well found patterns agree with an analyst's: the measures of the MIREX task "Discovery of
// Repeated Themes and Sections", as mir_eval computes them, but on exact ticks.
#pragma once

#include <span>

#include "tasks/discover/point_patterns.hpp"

namespace stretto::host {

struct Agreement {
  double precision = 0;
  double recall = 0;
  double f1 = 0;
};

struct PatternScores {
  Agreement three_layer;    // of points, then occurrences, then patterns
  Agreement establishment;  // whether at least one occurrence of each pattern was found
  Agreement occurrence;     // whether all were, for the patterns that were established
};

// A pattern is established when one occurrence shares this much with a true one.
constexpr double establishment_threshold = 0.75;

// All zero if either list is empty.
PatternScores score_patterns(std::span<const PointPattern> truth,
                             std::span<const PointPattern> found);

}  // namespace stretto::host
