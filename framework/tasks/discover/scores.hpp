// How well found patterns agree with an analyst's: the measures of the MIREX task "Discovery of
// Repeated Themes and Sections", as mir_eval computes them, but on exact ticks.
#pragma once

#include <optional>
#include <span>

#include "tasks/discover/point_patterns.hpp"

namespace stretto::host {

struct Agreement {
  double precision = 0;
  double recall = 0;
  double f1 = 0;
};

// The true pattern that a found one is most like, by the F1 of their occurrences.
struct Match {
  std::size_t truth = 0;
  double f1 = 0;
};

// Below this F1, a found pattern is not said to be any true one.
constexpr double match_threshold = 0.5;

struct PatternScores {
  Agreement three_layer;    // of points, then occurrences, then patterns
  Agreement establishment;  // whether at least one occurrence of each pattern was found
  Agreement occurrence;     // whether all were, for the patterns that were established
  std::vector<std::optional<Match>> matches = {};  // by found pattern
};

// One of the nine figures, under the name that the output files give it.
struct Measure {
  const char* name;
  Agreement PatternScores::*score;
  double Agreement::*part;

  auto& of(auto& scores) const { return scores.*score.*part; }
};

inline constexpr Measure measures[] = {
    {"f1", &PatternScores::three_layer, &Agreement::f1},
    {"precision", &PatternScores::three_layer, &Agreement::precision},
    {"recall", &PatternScores::three_layer, &Agreement::recall},
    {"establishment_f1", &PatternScores::establishment, &Agreement::f1},
    {"establishment_precision", &PatternScores::establishment, &Agreement::precision},
    {"establishment_recall", &PatternScores::establishment, &Agreement::recall},
    {"occurrence_f1", &PatternScores::occurrence, &Agreement::f1},
    {"occurrence_precision", &PatternScores::occurrence, &Agreement::precision},
    {"occurrence_recall", &PatternScores::occurrence, &Agreement::recall}};

// A pattern is established when one occurrence shares this much with a true one.
constexpr double establishment_threshold = 0.75;

// All zero if either list is empty.
PatternScores score_patterns(std::span<const PointPattern> truth,
                             std::span<const PointPattern> found);

}  // namespace stretto::host
