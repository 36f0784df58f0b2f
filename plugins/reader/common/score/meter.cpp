#include "reader/common/score/meter.hpp"

#include <array>
#include <numeric>
#include <stretto/error.hpp>
#include <string>

#include "reader/common/score/limits.hpp"
#include "reader/common/score/text.hpp"

namespace stretto::score {
namespace {

// Into how many parts the bar is divided, then each of those, then each of those.
std::array<std::int64_t, 3> divisions_of(std::int32_t beats) {
  if (beats == 12 || beats == 24) return {2, beats / 6, 3};
  if (beats > 3 && beats % 3 == 0) return {beats / 3, 3, 2};
  if (beats <= 32 && (beats & (beats - 1)) == 0) return {2, 2, 2};
  return {beats, 2, 2};
}

}  // namespace

Meter meter_of(std::int64_t beats, std::int64_t unit) {
  if (beats < 1 || beats > 4096 || unit < 1 || unit > 4096) {
    throw Error("the time signature " + std::to_string(beats) + "/" + std::to_string(unit) +
                " has a number outside 1 to 4096");
  }
  return {static_cast<std::int32_t>(beats), static_cast<std::int32_t>(unit)};
}

std::optional<std::int64_t> take_beats(std::string_view& text) {
  std::int64_t beats = 0;
  do {
    text = trimmed(text);
    const std::optional<std::int64_t> group = take_number(text);
    if (!group) return std::nullopt;
    beats += *group;
    check_limit(static_cast<std::size_t>(beats), 4096, "beats in a bar");
    text = trimmed(text);
  } while (take(text, "+"));
  return beats;
}

Meter operator+(Meter first, Meter second) {
  if (first.is_free() || second.is_free()) return first.is_free() ? second : first;
  const std::int64_t unit = std::lcm(first.unit, second.unit);
  return meter_of(first.beats * (unit / first.unit) + second.beats * (unit / second.unit), unit);
}

MetricWeights::MetricWeights(Meter meter) : meter_(meter) {
  if (meter.is_free()) return;
  const auto [first, second, third] = divisions_of(meter.beats);
  second_division_ = third;
  first_division_ = second * second_division_;
  bar_ = first * first_division_;
}

std::int32_t MetricWeights::at(Fraction offset) const {
  if (meter_.is_free()) return 0;
  // A bar is 4 * beats / unit quarter notes, so this counts 4 * beats for each pulse.
  const auto [count, exact] = offset.in_ticks(bar_ * meter_.unit);
  return exact ? at_pulse(count, 4 * std::int64_t{meter_.beats}) : 4;
}

std::int32_t MetricWeights::at(std::int64_t offset, std::int64_t ticks_per_quarter) const {
  if (meter_.is_free()) return 0;
  return at_pulse(offset * bar_ * meter_.unit, 4 * ticks_per_quarter * meter_.beats);
}

std::int32_t MetricWeights::at_pulse(std::int64_t count, std::int64_t per_pulse) const {
  if (count % per_pulse != 0) return 4;
  const std::int64_t pulse = count / per_pulse;
  if (pulse % second_division_ != 0) return 8;
  if (pulse % first_division_ != 0) return 16;
  return pulse % bar_ != 0 ? 32 : 64;
}

}  // namespace stretto::score
