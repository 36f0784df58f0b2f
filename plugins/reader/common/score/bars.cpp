#include "reader/common/score/bars.hpp"

namespace stretto::score {
namespace {

bool divides_sections(const Barline& barline) {
  return barline.is_double || barline.opens_repeat || barline.plays > 0;
}

Fraction downbeat_of(std::span<const Barline> barlines, std::span<const Measure> before) {
  const std::size_t index = before.size();
  const Barline& opening = barlines[index];
  const Barline& closing = barlines[index + 1];
  if (opening.meter.is_free()) return opening.onset;
  const Fraction if_upbeat = closing.onset - opening.meter.bar_length();
  if (if_upbeat >= opening.onset) return opening.onset;

  const bool is_last = index + 2 == barlines.size();
  if (index == 0) return is_last ? opening.onset : if_upbeat;
  const bool completes = before.back().downbeat == if_upbeat;
  const bool opens_section =
      divides_sections(opening) && !divides_sections(closing) && opening.ending == 0 && !is_last;
  return completes || opens_section ? if_upbeat : opening.onset;
}

}  // namespace

std::vector<Measure> measures_of(std::span<const Barline> barlines) {
  std::vector<Measure> measures;
  measures.reserve(barlines.size());
  for (std::size_t i = 0; i + 1 < barlines.size(); ++i) {
    const Barline& barline = barlines[i];
    Measure measure{barline.onset, downbeat_of(barlines, measures), barline.meter};
    const bool is_upbeat = measure.downbeat < measure.onset;
    if (i == 0) {
      const std::int64_t next = barlines[1].number.value_or(is_upbeat ? 1 : 2);
      measure.number = barline.number.value_or(next - 1);
    } else if (measure.downbeat == measures.back().downbeat) {
      measure.number = measures.back().number;
    } else {
      measure.number = barline.number.value_or(measures.back().number + (is_upbeat ? 0 : 1));
    }
    measures.push_back(measure);
  }
  return measures;
}

std::vector<Bar> bars_of(std::span<const Measure> measures, std::int64_t ticks_per_quarter) {
  std::vector<Bar> bars;
  bars.reserve(measures.size());
  for (const Measure& measure : measures) {
    const std::int64_t onset = measure.downbeat.in_ticks(ticks_per_quarter).ticks;
    if (!bars.empty() && onset <= bars.back().onset) continue;
    bars.push_back({measure.number, onset, measure.meter.beats, measure.meter.unit});
  }
  return bars;
}

}  // namespace stretto::score
