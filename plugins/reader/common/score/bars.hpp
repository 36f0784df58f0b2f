// From barlines to bars.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "reader/common/score/score.hpp"

namespace stretto::score {

// The music between two barlines, and the bar that it is all or part of.
struct Measure {
  Fraction onset;
  Fraction downbeat;  // before the onset in an upbeat
  Meter meter;
  std::int64_t number = 0;
};

// The last barline is the end of the piece. A measure shorter than its bar is an upbeat if it opens
// the piece or a section, or completes the measure before.
std::vector<Measure> measures_of(std::span<const Barline> barlines);

// Measures that share a downbeat make one bar.
std::vector<Bar> bars_of(std::span<const Measure> measures, std::int64_t ticks_per_quarter);

}  // namespace stretto::score
