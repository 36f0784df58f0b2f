// The edit code's forward algorithm as a textbook has it: one pair, one shift, one cell at a time.
#pragma once

#include <cmath>

#include "compressor/edit/model.hpp"
#include "compressor/edit/parameters.hpp"

namespace stretto::test::plain {

inline edit::Weights default_edit_weights() {
  Context context;
  for (const Parameter& parameter : edit::weight_parameters()) {
    context.settings.push_back({parameter.name, parameter.default_value});
  }
  return edit::weights_of(context);
}

// log2 of P(second given first and the shift) over the background's probability of its symbols.
inline double edit_gain(const edit::Model& model, const edit::Melody& first,
                        const edit::Route<float>& route, const edit::Melody& second, int shift) {
  const std::size_t count = first.notes.size();
  std::vector<double> at(count + 1);
  std::vector<double> next(count + 1);
  at[0] = route.start_following;
  double free = route.start_free;
  const auto drop_and_leave = [&] {
    for (std::size_t i = 0; i <= count; ++i) {
      if (i > 0) at[i] += at[i - 1] * route.positions[i - 1].drop;
      free += at[i] * route.positions[i].leave;
    }
  };
  drop_and_leave();
  double gain = 0;
  for (const edit::Note& note : second.notes) {
    gain += std::log2(free);
    const double scale = 1 / free;
    double as_added = scale;
    for (const std::int32_t row : note.rows) as_added *= model.table()[row + edit::added];
    for (std::size_t i = 0; i <= count; ++i) next[i] = at[i] * route.positions[i].add * as_added;
    for (std::size_t i = 0; i < count; ++i) {
      double as_copy = scale;
      for (const edit::Aspect aspect : edit::aspects) {
        const int slot = first.notes[i].slots[aspect] + (aspect == edit::pitch ? shift : 0);
        as_copy *= model.table()[note.rows[aspect] + slot];
      }
      next[i + 1] += (at[i] * route.positions[i].copy + free * route.positions[i].enter) * as_copy;
    }
    at.swap(next);
    free = route.stay_free;
    drop_and_leave();
  }
  return gain + std::log2(at[count] * route.positions[count].copy + free * edit::stop_probability);
}

// C(second) - C(second given first). `route` is the model's plan for `first`.
inline double edit_saving(const edit::Model& model, const edit::Melody& first,
                          const edit::Route<float>& route, const edit::Melody& second,
                          std::size_t shifts_tried = 2) {
  std::vector<int> shifts(shifts_tried);
  edit::choose_shifts(first, second, shifts);
  std::vector<double> gains;
  for (const int shift : shifts) {
    gains.push_back(edit_gain(model, first, route, second, shift) +
                    std::log2(model.shift_probability(shift)));
  }
  const double top = std::ranges::max(gains);
  double sum = 0;
  for (const double gain : gains) sum += std::exp2(gain - top);
  return top + std::log2(sum) + edit::length_bits(second.notes.size());
}

}  // namespace stretto::test::plain
