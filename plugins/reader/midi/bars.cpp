#include "reader/midi/bars.hpp"

#include <algorithm>

#include "reader/common/score/limits.hpp"
#include "reader/common/score/meter.hpp"
#include "reader/midi/clock.hpp"

namespace stretto::smf {
namespace {

// In these parts of a tick, even a bar of 1/128 has a whole length.
constexpr std::int64_t parts_per_tick = 32;

// The bars under one time signature. Times are in parts.
struct Stretch {
  score::Meter meter;
  std::int64_t downbeat;
  std::int64_t end;
  std::int64_t bar_length;
};

std::vector<Stretch> stretches_of(std::span<TimeSignature> signatures, std::int64_t end,
                                  std::int64_t parts_per_quarter) {
  if (!std::ranges::is_sorted(signatures, {}, &TimeSignature::time)) {
    std::ranges::stable_sort(signatures, {}, &TimeSignature::time);
  }
  const auto time_of = [&](std::size_t i) {
    return i < signatures.size() ? std::min(end, signatures[i].time * parts_per_tick) : end;
  };
  std::vector<Stretch> stretches;
  if (time_of(0) > 0) stretches.push_back({{}, 0, time_of(0), time_of(0)});
  std::int64_t bars = 0;
  for (std::size_t i = 0; i < signatures.size(); ++i) {
    const std::int64_t length = time_of(i + 1) - time_of(i);
    if (length == 0) continue;
    const score::Meter meter = score::meter_of(signatures[i].beats, signatures[i].beat_unit);
    const std::int64_t bar_length = 4 * parts_per_quarter * meter.beats / meter.unit;
    // A first bar that the next signature cuts short is an upbeat.
    const bool is_upbeat = stretches.empty() && length < bar_length && length < end;
    stretches.push_back(
        {meter, is_upbeat ? length - bar_length : time_of(i), time_of(i + 1), bar_length});
    bars += (length - 1) / bar_length + 1;
    score::check_limit(static_cast<std::size_t>(bars), score::max_bars, "bars");
  }
  return stretches;
}

}  // namespace

void add_bars(std::span<TimeSignature> signatures, std::span<const Note> notes,
              std::int64_t division, Table& piece) {
  if (signatures.empty() || notes.empty()) return;
  // A note of no length at the very end still lies in a bar.
  const std::int64_t end =
      std::max(std::ranges::max(notes, {}, &Note::end).end, notes.back().start + 1);
  const std::int64_t parts_per_quarter = division * parts_per_tick;
  const std::vector<Stretch> stretches =
      stretches_of(signatures, end * parts_per_tick, parts_per_quarter);
  const Clock clock(parts_per_quarter, piece.ticks_per_quarter);
  const std::span<std::int64_t> numbers = piece.add("bar");
  const std::span<std::int64_t> beats = piece.add("beat");

  std::int64_t number = stretches.front().downbeat < 0 ? 0 : 1;
  std::size_t row = 0;
  for (const Stretch& stretch : stretches) {
    const score::MetricWeights weights(stretch.meter);
    for (auto bar = stretch.downbeat; bar < stretch.end; bar += stretch.bar_length, ++number) {
      piece.bars.push_back({number, clock(bar).ticks, stretch.meter.beats, stretch.meter.unit});
      const std::int64_t next = std::min(bar + stretch.bar_length, stretch.end);
      for (; row < notes.size() && notes[row].start * parts_per_tick < next; ++row) {
        numbers[row] = number;
        beats[row] = weights.at(notes[row].start * parts_per_tick - bar, parts_per_quarter);
      }
    }
  }
}

}  // namespace stretto::smf
