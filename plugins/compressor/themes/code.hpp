// The code whose length the themes minimise. It gives the onset and pitch of every note, in three
// parts that a decoder would read in this order:
//
//   1. each melody's steps, and for each statement its place and which notes it drops or changes;
//   2. the notes that no theme gives, line by line, as steps in time and pitch;
//   3. each section's span, and for each restatement its place and which notes it drops.
//
// Sections copy forwards in time whatever has been decoded, so they may hold melodies and other
// sections. attributes.hpp codes durations and voices, on which the themes have no bearing.
#pragma once

#include <span>
#include <vector>

#include "theme.hpp"

namespace stretto::themes {

// In bits.
double description_length(const Score& score, std::span<const Theme> themes);

// For the search: about what each note costs in the second part.
std::vector<double> note_costs(const Score& score);

// For the search: about what it costs to say where a statement starts.
double placement_cost(const Score& score);

}  // namespace stretto::themes
