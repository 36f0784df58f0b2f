#pragma once

#include <stretto/input.hpp>

namespace stretto::themes {

// The bits that give the input's durations and voices, if it has them, once its onsets and pitches
// are known.
double attributes_length(const Input& input);

}  // namespace stretto::themes
