// `ioi` and `int` as built-in viewpoints and as formulas, on tables as long as a pair of pieces.
#include <benchmark/benchmark.h>

#include <deque>

#include "support/plugins.hpp"

namespace stretto::test {
namespace {

void view(benchmark::State& state, const std::vector<host::Setup>& setups) {
  Column values;
  for (std::int64_t row = 0; row < state.range(0); ++row) values.push_back(row * row % 37);
  const Table table = table_of({{"onset", values}, {"pitch", values}});
  std::deque<host::Viewpoint> viewpoints(setups.begin(), setups.end());
  for ([[maybe_unused]] const auto iteration : state) {
    const Table* latest = &table;
    for (host::Viewpoint& viewpoint : viewpoints) latest = &viewpoint.apply(*latest);
    benchmark::DoNotOptimize(latest);
  }
}

host::Setup formula(const std::vector<std::string>& set) {
  return setup(host::Kind::viewpoint, "formula", {{"set", set}});
}

constexpr const char* as_ioi = "onset = onset - prev(onset)";
constexpr const char* as_int = "pitch = pitch - prev(pitch)";

void built_in(benchmark::State& state) {
  view(state, {setup(host::Kind::viewpoint, "ioi"), setup(host::Kind::viewpoint, "int")});
}
void two_formulas(benchmark::State& state) { view(state, {formula({as_ioi}), formula({as_int})}); }
void one_formula(benchmark::State& state) { view(state, {formula({as_ioi, as_int})}); }

BENCHMARK(built_in)->Arg(100)->Arg(10000);
BENCHMARK(two_formulas)->Arg(100)->Arg(10000);
BENCHMARK(one_formula)->Arg(100)->Arg(10000);

}  // namespace
}  // namespace stretto::test
