// Made-up tunes and their variants.
#pragma once

#include <random>

#include "compressor/edit/melody.hpp"
#include "support/plugins.hpp"

namespace stretto::test {

// In 4/4 at 4 ticks to the quarter, with a phrase every two bars.
inline Table tune_of(const Column& onsets, const Column& pitches) {
  Column beats;
  Column phrases;
  for (const std::int64_t onset : onsets) {
    beats.push_back(onset % 16 == 0 ? 64 : 4 * (onset & -onset));
    phrases.push_back(onset / 32);
  }
  return table_of({{"onset", onsets}, {"midi", pitches}, {"beat", beats}, {"phrase", phrases}});
}

inline Table random_tune(std::size_t notes, std::mt19937& random) {
  Column onsets;
  Column pitches;
  for (std::int64_t onset = 0, pitch = 67; onsets.size() < notes;) {
    onsets.push_back(onset);
    pitches.push_back(pitch);
    onset += std::int64_t{1} << (random() % 3);
    pitch = std::clamp<std::int64_t>(pitch + static_cast<int>(random() % 9) - 4, 57, 77);
  }
  return tune_of(onsets, pitches);
}

// One note in six is off by `change` semitones, and one in twelve is dropped.
inline Table variant_of(Table tune, std::mt19937& random, int change = 2) {
  for (std::int64_t& pitch : tune["midi"]) pitch += random() % 6 == 0 ? change : 0;
  tune.keep_if([&](std::size_t /*row*/) { return random() % 12 != 0; });
  return tune;
}

inline host::InputBuffer tune_input(const Table& tune) {
  std::vector<std::string> columns;
  for (const char* name : {"onset", "midi", "beat", "phrase"}) {
    if (tune.has(name)) columns.emplace_back(name);
  }
  return input_of(tune, InputKind::sequence, columns);
}

inline edit::Melody tune_melody(const Table& tune) {
  return edit::melody_of(tune_input(tune).view());
}

}  // namespace stretto::test
