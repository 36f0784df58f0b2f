// Times a compressor on ordered pairs, as the engine calls it. Each result has a `pair` counter,
// which is the processor time for one pair.
#pragma once

#include <benchmark/benchmark.h>

#include <cstdlib>

#include "support/data.hpp"
#include "support/plugins.hpp"

namespace stretto::test {

using Inputs = std::vector<host::InputBuffer>;

inline bool skipped_without_data(benchmark::State& state) {
  const bool missing = std::getenv("STRETTO_DATA") == nullptr;
  if (missing) state.SkipWithError("skipped: STRETTO_DATA is not set");
  return missing;
}

inline void count_pairs(benchmark::State& state, std::size_t pairs) {
  state.counters["pair"] = {
      static_cast<double>(pairs),
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

// Through the pairs extension, preparation included: the first `rows` pieces against all.
inline void time_matrix(benchmark::State& state, host::Compressor& compressor, const Inputs& pieces,
                        std::size_t rows) {
  std::vector<double> sizes(pieces.size());
  for ([[maybe_unused]] const auto iteration : state) {
    std::vector<host::PreparedPiece> prepared;
    std::vector<const void*> batch;
    for (const host::InputBuffer& piece : pieces) {
      batch.push_back(prepared.emplace_back(compressor.prepare(piece.view())).get());
    }
    for (const void* first : std::span(batch).first(rows)) {
      compressor.set_first(first);
      compressor.size_pairs(batch, sizes);
    }
  }
  count_pairs(state, rows * pieces.size());
}

// Through any function of a pair that is already joined.
template <class Joined, class Size>
void time_each(benchmark::State& state, const std::vector<Joined>& pairs, Size size) {
  for ([[maybe_unused]] const auto iteration : state) {
    for (const Joined& pair : pairs) benchmark::DoNotOptimize(size(pair));
  }
  count_pairs(state, pairs.size());
}

}  // namespace stretto::test
