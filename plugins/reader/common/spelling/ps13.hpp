// Pitch spelling by PS13s1 (Meredith, "The ps13 pitch spelling algorithm", 2006).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace stretto::spelling {

// The morphetic pitch of each note, from its MIDI pitch and those of its neighbours in time.
// The notes may come in any order.
std::vector<std::int64_t> ps13s1(std::span<const std::int64_t> onsets,
                                 std::span<const std::int64_t> midi);

}  // namespace stretto::spelling
