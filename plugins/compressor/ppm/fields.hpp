// What is predicted from what. Fields are coded in the order of these functions.
#pragma once

#include "compressor/ppm/note_features.hpp"

namespace stretto::ppm {

// Where a piece lacks the columns for a feature, its series are empty.
Field rhythm_field(const Rhythm& rhythm);
Field articulation_field(const Articulation& articulation, const Rhythm& rhythm);
// These two take turns, note by note.
Field interval_field(const Melody& melody, const Articulation& articulation, const Rhythm& rhythm);
Field octave_field(const Melody& melody, const Articulation& articulation, const Rhythm& rhythm);

// Any other column, beside one that is coded earlier.
Field plain_field(Series values, Series beside);

}  // namespace stretto::ppm
