// The model's parameters. Each is a cost in bits; an option's probability is 2 to the minus sum
// of its costs, over the same for all the options of that choice.
#pragma once

#include <algorithm>
#include <array>

#include "compressor/edit/alphabet.hpp"

namespace stretto::edit {

// A run of weights that is one parameter of the plugin.
struct Group {
  int start;
  int size;

  constexpr int end() const { return start + size; }
  constexpr Group next(int next_size) const { return {end(), next_size}; }
  // The last weight also serves every later index.
  constexpr int operator[](int index) const { return start + std::min(index, size - 1); }
};

// These describe a melody alone.
constexpr Group pitch_steps{0, 11};
constexpr Group pitch_heights = pitch_steps.next(7);
constexpr Group length_steps = pitch_heights.next(9);
constexpr Group length_levels = length_steps.next(9);
constexpr Group beat_steps = length_levels.next(5);
constexpr Group beat_levels = beat_steps.next(5);
constexpr Group phrase_steps = beat_levels.next(5);
constexpr int background_weight_count = phrase_steps.end();

// These describe how one melody varies another.
constexpr Group pitch_keeps = phrase_steps.next(stress_count);
constexpr Group pitch_changes = pitch_keeps.next(8);
constexpr Group length_changes = pitch_changes.next(5);
constexpr Group unmetered_changes = length_changes.next(5);
constexpr Group beat_changes = unmetered_changes.next(3);
constexpr Group phrase_changes = beat_changes.next(5);
constexpr Group added_steps = phrase_changes.next(3);
constexpr Group added_lengths = added_steps.next(4);
constexpr Group adds = added_lengths.next(stress_count);
constexpr Group adds_after = adds.next(4);
constexpr Group drops = adds_after.next(stress_count);
constexpr Group dropped_steps = drops.next(3);
constexpr Group leaves = dropped_steps.next(4);
constexpr Group entries = leaves.next(3);
constexpr Group ends = entries.next(2);
constexpr Group shifts = ends.next(4);

using Weights = std::array<double, shifts.end()>;

// No weight is further from 0, so no probability in the kernel can overflow a float.
constexpr double weight_limit = 10;

}  // namespace stretto::edit
