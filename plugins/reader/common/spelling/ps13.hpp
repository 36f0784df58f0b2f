// Pitch spelling by PS13s1 (Meredith, "The ps13 pitch spelling algorithm", 2006).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace stretto::spelling {

// One that is used again does not allocate again.
class Ps13s1 {
 public:
  // Gives each note a morphetic pitch, from its MIDI pitch and those of its neighbours in time.
  // The notes may come in any order.
  void spell(std::span<const std::int64_t> onsets, std::span<const std::int64_t> midi,
             std::span<std::int64_t> morphetic);

 private:
  std::vector<std::size_t> order_;
  std::vector<std::uint8_t> chromas_;
};

// The morphetic pitch of a note alone, a black key being taken for a sharp.
std::int64_t white_key_below(std::int64_t midi);

}  // namespace stretto::spelling
