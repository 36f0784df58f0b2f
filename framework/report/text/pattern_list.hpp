// Patterns as a musician would look them up in the score.
#pragma once

#include <span>
#include <string>

#include "tasks/discover/discover.hpp"

namespace stretto::host {

// Such as "bar 3, beat 1.5", or "quarter 12.5" from the piece's start where it has no bars.
std::string score_position(const Table& piece, std::int64_t onset);

// Such as "20 notes, 8 entries, saves 412 bits".
std::string describe(const FoundPattern& pattern, Unit unit);

// Each pattern in turn, with a line for each entry.
std::string pattern_list(std::span<const FoundPattern> patterns, const Table& piece, Unit unit);

}  // namespace stretto::host
