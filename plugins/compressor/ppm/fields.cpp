#include "compressor/ppm/fields.hpp"

#include <array>
#include <cmath>
#include <numeric>

namespace stretto::ppm {
namespace {

constexpr Source own = Source::earlier_notes;
constexpr Source first = Source::first_piece;

Term now(Series series) { return {series, 0, 1}; }
Term last(std::size_t count, Series series) { return {series, 1, count}; }

// A long context that the first piece has met all but settles what follows.
Level quotation(std::vector<Term> context) { return {first, std::move(context), 0.2, 0.99}; }

// A distribution over 0, 1, 2, ... under which n or more has probability (scale / (scale + n))^3.
double falling(std::int64_t n, double scale) {
  const double from = scale + static_cast<double>(n);
  const double base = scale / (from * (from + 1));
  return base * base * base * (3 * from * (from + 1) + 1);
}

// A distribution over all integers.
double two_sided(std::int64_t value, double positive_share, double positive_scale, double scale) {
  if (value > 0) return positive_share * falling(value - 1, positive_scale);
  return (1 - positive_share) * falling(value == INT64_MIN ? INT64_MAX : -value, scale);
}

std::vector<double> prior_from(const std::vector<double>& weights, Series symbols) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  std::vector<double> prior;
  prior.reserve(symbols.size());
  for (const std::int64_t symbol : symbols) prior.push_back(weights.at(symbol) / total);
  return prior;
}

}  // namespace

Field rhythm_field(const Rhythm& rhythm) {
  // Steps near the median are likelier, and plain ones more than dotted ones.
  std::vector<double> weights;
  for (std::int64_t step = 0; step <= backward_step; ++step) {
    weights.push_back(std::pow(0.7, std::abs(step - median_step)) * (step % 2 == 0 ? 1 : 0.3));
  }
  weights[chord_step] = 3;
  const Series steps = rhythm.steps;
  return {steps,
          prior_from(weights, steps),
          {{first, {last(2, steps)}, 0.5}, {own, {last(2, steps)}}, {own, {last(6, steps)}}}};
}

// A piece seldom leaves the holds that it has used, so a new one costs much unless the first piece
// has it too.
Field articulation_field(const Articulation& articulation, const Rhythm& rhythm) {
  constexpr std::array<double, longest_span + 1> of_span{0.5, 8, 4, 2, 2, 1, 1, 0.5, 1};
  constexpr std::array<double, endings> of_ending{8, 2, 1, 1, 1};
  std::vector<double> weights;
  for (const double span : of_span) {
    for (const double ending : of_ending) weights.push_back(span * ending);
  }
  const Series holds = articulation.holds;
  const Term in_chord = now(rhythm.in_chord);
  return {holds,
          prior_from(weights, holds),
          {{own, {}, 0.5},
           {own, {in_chord}, 0.5},
           {own, {now(rhythm.chord_step)}, 0.5},
           {own, {in_chord, last(1, articulation.spans)}, 0.5},
           {first, {}, 0.5},
           {first, {in_chord, last(1, holds)}, 0.5},
           {own, {in_chord, last(4, holds)}}}};
}

Field melody_field(const Melody& melody, const Articulation& articulation, const Rhythm& rhythm) {
  const Series intervals = melody.intervals;
  std::vector<double> prior;
  prior.reserve(intervals.size());
  for (std::size_t note = 0; note < intervals.size(); ++note) {
    // A chord is listed upwards, and the next one usually starts below its top.
    const bool in_chord = !rhythm.in_chord.empty() && rhythm.in_chord[note] != 0;
    prior.push_back(in_chord ? two_sided(intervals[note], 0.98, 24, 30)
                             : two_sided(intervals[note], 0.35, 30, 30));
  }
  const Term in_chord = now(rhythm.in_chord);
  const Term place = now(rhythm.place);
  const Term chord_size = now(rhythm.chord_size);
  const Term height = last(1, melody.registers);
  return {intervals,
          std::move(prior),
          {{own, {in_chord}, 20},
           {first, {in_chord, now(articulation.spans), height}, 4},
           {first, {place, chord_size, last(1, intervals)}, 0.5},
           {first, {in_chord, last(1, intervals)}, 0.5},
           {first, {place, chord_size, height}, 2},
           {own, {in_chord, last(1, intervals)}, 2},
           {own, {in_chord, last(3, intervals)}},
           quotation({{rhythm.in_chord, 0, 12}, last(12, intervals)})}};
}

Field plain_field(Series values, Series beside) {
  std::vector<double> prior;
  prior.reserve(values.size());
  for (const std::int64_t value : values) prior.push_back(two_sided(value, 0.7, 100, 100));
  return {values,
          std::move(prior),
          {{first, {}},
           {own, {}, 4},
           {first, {now(beside), last(1, values)}},
           {own, {now(beside), last(1, values)}, 2},
           {first, {last(3, values)}},
           {own, {last(3, values)}},
           {own, {last(6, values)}},
           quotation({{beside, 0, 6}, last(8, values)})}};
}

}  // namespace stretto::ppm
