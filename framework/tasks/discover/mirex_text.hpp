// The MIREX format: lines `patternN` and `occurrenceN`, and under each occurrence a line
// `onset, pitch` for each point, in quarter notes and MIDI numbers.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tasks/discover/point_patterns.hpp"

namespace stretto::host {

// Throws Failure, with the place, for bad syntax. A point that the piece lacks is kept, and
// reported among the warnings.
Truth parse_mirex(std::string_view text, const std::string& file, const Table& piece);

std::string mirex_text(std::span<const PointPattern> patterns, std::int64_t ticks_per_quarter);

}  // namespace stretto::host
