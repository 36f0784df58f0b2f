// Lays a passage over the other places where it may come again, and weighs the evidence.
#pragma once

#include <vector>

#include "track.hpp"

namespace stretto::themes {

// What the search knows of a piece. Costs are estimates, in bits.
struct Evidence {
  const Score& score;
  double placement = 0;
  std::vector<double> cost;    // of each note
  std::vector<double> unpaid;  // the same, but 0 where a chosen theme gives the note
};

// A window of a track, moved in time. The sums run from the window's start, so that any range in
// it is weighed at once.
struct Alignment {
  std::int64_t shift = 0;
  Index line = 0;             // in which a melody was found
  std::vector<Index> images;  // of the window's notes
  std::vector<double> fit;    // the cost of the notes that agree, less that of the edits
  std::vector<double> gain;   // the same, counting only unpaid notes
};

// One for each place that shares enough steps with the core. The window contains the core.
std::vector<Alignment> alignments_of(const Evidence& evidence, const Track& track, Range core,
                                     Range window);

}  // namespace stretto::themes
