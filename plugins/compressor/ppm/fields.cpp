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
double falling(double n, double scale) {
  const double from = scale + n;
  const double base = scale / (from * (from + 1));
  return base * base * base * (3 * from * (from + 1) + 1);
}

// From a distribution over all integers, half of it above `centre`.
std::vector<double> prior_around(std::int64_t centre, double scale, Series symbols) {
  std::vector<double> prior;
  prior.reserve(symbols.size());
  for (const std::int64_t symbol : symbols) {
    const double offset = static_cast<double>(symbol) - static_cast<double>(centre);
    prior.push_back(falling(offset > 0 ? offset - 1 : -offset, scale) / 2);
  }
  return prior;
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

// Here and for octaves, several levels of earlier notes lie below those of the first piece. Their
// escapes multiply, so a hold or an octave that is new to a piece costs much unless the first piece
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
          {{own, {in_chord}, 0.5},
           {own, {last(1, holds), now(rhythm.place), now(rhythm.chord_size)}, 0.5},
           {own, {now(rhythm.chord_step)}, 0.5},
           {first, {}, 8},
           {first, {in_chord, last(1, holds)}, 0.5, 0.25},
           {own, {in_chord, last(6, holds)}}}};
}

Field interval_field(const Melody& melody, const Articulation& articulation, const Rhythm& rhythm) {
  const Series classes = melody.interval_classes;
  const Term in_chord = now(rhythm.in_chord);
  const Term place = now(rhythm.place);
  const Term chord_size = now(rhythm.chord_size);
  return {classes,
          std::vector(classes.size(), 1.0 / octave),
          {{first, {in_chord, last(2, classes)}, 2},
           {first, {in_chord, now(articulation.spans), last(1, melody.registers)}, 0.5, 0.125},
           {first, {place, chord_size, last(1, classes)}, 0.5},
           {own, {place, chord_size, last(1, melody.intervals)}, 2},
           {own, {in_chord, last(3, melody.intervals)}, 0.25},
           quotation({{rhythm.in_chord, 0, 12}, last(12, melody.intervals)})}};
}

Field octave_field(const Melody& melody, const Articulation& articulation, const Rhythm& rhythm) {
  const Term in_chord = now(rhythm.in_chord);
  const Term third = now(melody.thirds);
  const Term nearest = now(melody.nearest_octaves);
  const Term step = now(melody.interval_classes);
  const std::vector<Term> figure{in_chord, nearest, step, last(1, melody.intervals)};
  return {melody.octaves,
          prior_around(4, 3, melody.octaves),
          {{own, {in_chord}, 0.5},
           {own, {in_chord}, 0.5},
           {own, {in_chord, third}, 0.5},
           {own, {in_chord, nearest}, 0.25},
           {first, {now(rhythm.place), now(rhythm.chord_size), nearest, step}, 0.5},
           {first, {in_chord, now(articulation.spans), nearest, step}, 0.5},
           {first, {third}, 8},
           {own, figure, 0.5},
           {own, figure, 0.25},
           quotation({nearest, step, last(12, melody.intervals)})}};
}

Field plain_field(Series values, Series beside) {
  return {values,
          prior_around(0, 100, values),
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
