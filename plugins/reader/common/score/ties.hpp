#pragma once

#include <span>

#include "reader/common/score/score.hpp"

namespace stretto::score {

// Lengthens each note that starts a tie, and marks as absorbed the note of the same pitch that
// begins where it ends. A tie that lacks either note is counted. Notes are in order of onset.
void join_ties(std::span<Note> notes, Counts& counts);

}  // namespace stretto::score
