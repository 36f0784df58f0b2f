// The transform of a short text. It ranks by comparing everything with everything: at this size,
// vectors do that sooner than a sort recovers from its mispredicted branches.
#pragma once

#include <optional>

#include "compressor/common/symbols/text.hpp"

namespace stretto::symbols {

constexpr std::size_t longest_short_text = 255;

// For a text of 1 to longest_short_text symbols, stores the last column of the sorted rotations
// and its move-to-front indices, and gives the text's own row. Gives nothing if the keys of the
// alphabet do not show its order.
std::optional<std::size_t> transform_short(const Text& text, Id* last_column, Id* indices);

}  // namespace stretto::symbols
