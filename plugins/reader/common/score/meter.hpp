// Time signatures and metric weight.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "reader/common/score/fraction.hpp"

namespace stretto::score {

// Free meter if both are 0.
struct Meter {
  std::int32_t beats = 0;
  std::int32_t unit = 0;

  bool is_free() const { return beats == 0; }
  Fraction bar_length() const { return {4 * std::int64_t{beats}, unit}; }  // in quarter notes
  friend bool operator==(Meter, Meter) = default;
};

// Throws unless both are from 1 to 4096.
Meter meter_of(std::int64_t beats, std::int64_t unit);

// The upper number of a time signature, such as 3 or 3+2, from the front of the text.
std::optional<std::int64_t> take_beats(std::string_view& text);

// A bar of the first, then one of the second, as in 2/4 + 3/8. Either may be free.
Meter operator+(Meter first, Meter second);

// The weights of one meter: 64 on the downbeat, then 32, 16 and 8 as the bar is divided three
// times, and 4 anywhere else. They are 64 times music21's beatStrength. All are 0 in free meter.
class MetricWeights {
 public:
  explicit MetricWeights(Meter meter = {});

  // `offset` is in quarter notes after a downbeat, and may pass the end of the bar.
  std::int32_t at(Fraction offset) const;

  // The same in ticks, for an offset within the bar and a meter that MIDI can state.
  std::int32_t at(std::int64_t offset, std::int64_t ticks_per_quarter) const;

 private:
  std::int32_t at_pulse(std::int64_t count, std::int64_t per_pulse) const;

  Meter meter_;
  // The spacing of each level, in pulses of the finest.
  std::int64_t bar_ = 0;
  std::int64_t first_division_ = 0;
  std::int64_t second_division_ = 0;
};

}  // namespace stretto::score
