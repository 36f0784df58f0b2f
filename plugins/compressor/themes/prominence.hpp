// Figuration and sequences save bits too, but nobody calls them themes. These weights say how much
// of a candidate's saving counts when the next theme is chosen.
#pragma once

#include <span>

#include "theme.hpp"

namespace stretto::themes {

// For a melody whose first statement starts at this onset. Themes are announced early.
double earliness(const Score& score, std::int64_t onset);

// About 1 for an ordinary theme. `chosen` is best first.
double prominence(const Score& score, const Theme& theme, std::span<const Theme> chosen);

}  // namespace stretto::themes
