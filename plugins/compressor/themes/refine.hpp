#pragma once

#include "alignment.hpp"

namespace stretto::themes {

// Grows an exact repeat into a theme: finds its varied entries, and moves its ends to where the
// entries together save most. The saving is an estimate, and 0 if there are no entries.
Theme refined(const Evidence& evidence, const Track& track, Range core);

}  // namespace stretto::themes
