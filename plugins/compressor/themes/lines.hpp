// Voice separation. A voice that sounds one note at a time becomes one line; a staff with chords,
// or a piece without voices, becomes as many lines as it needs.
#pragma once

#include "score.hpp"

namespace stretto::themes {

// Sets the score's lines, and each note's line and place.
void separate_lines(Score& score);

}  // namespace stretto::themes
