// The themes compressor beside COSIATEC on the 24 fugues, and on made-up works of growing length.
#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include <cstdlib>

#include "plugins/compressor/themes/made_up.hpp"
#include "support/data.hpp"

namespace {

using namespace stretto;
using test::made_up::Composer;

void find_patterns(benchmark::State& state, const char* name, const std::vector<Table>& pieces) {
  host::Compressor compressor(test::setup(host::Kind::compressor, name));
  std::vector<std::string> columns{"onset", "pitch"};
  for (const std::string& column : compressor.traits().columns.optional) columns.push_back(column);
  double notes = 0;
  std::vector<host::InputBuffer> inputs;
  for (const Table& piece : pieces) {
    inputs.push_back(test::input_of(piece, InputKind::set, columns));
    notes += static_cast<double>(piece.rows());
  }
  while (state.KeepRunning()) {
    for (const host::InputBuffer& input : inputs) {
      benchmark::DoNotOptimize(compressor.patterns(input.view(), Table(input.length())));
    }
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  state.counters["notes"] = notes;
  state.counters["peak_MB_so_far"] = static_cast<double>(usage.ru_maxrss) / 1024;
}

void long_fugue(benchmark::State& state) {
  constexpr std::int64_t notes_per_entry = 90;
  const auto entries = static_cast<int>(state.range(0) / notes_per_entry);
  find_patterns(state, "themes", {test::made_up::table_of(Composer(1).fugue(entries).notes)});
}

void long_piano_piece(benchmark::State& state) {
  constexpr std::int64_t notes_per_phrase = 45;
  std::mt19937 random(1);
  std::string form;
  for (std::int64_t notes = 0; notes < state.range(0); notes += notes_per_phrase) {
    form += static_cast<char>((random() % 4 == 0 ? 'A' : 'a') + random() % 26);
  }
  const auto notes = Composer(1).piano_piece(form, {}).notes;
  find_patterns(state, "themes", {test::made_up::table_of(notes)});
}

void long_ostinato(benchmark::State& state) {
  test::made_up::Notes notes;
  for (std::int64_t i = 0; i < state.range(0); ++i) notes.push_back({i * 240, i % 4, 240, 0});
  find_patterns(state, "themes", {test::made_up::table_of(notes)});
}

void fugues(benchmark::State& state, const char* compressor) {
  if (std::getenv("STRETTO_DATA") == nullptr) return state.SkipWithError("STRETTO_DATA is not set");
  std::vector<Table> pieces;
  for (const std::string& path : test::data_files("wtc1/kern", ".krn")) {
    pieces.push_back(test::read_path("kern", path, 960).at(0));
  }
  find_patterns(state, compressor, pieces);
}

BENCHMARK(long_fugue)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);
BENCHMARK(long_piano_piece)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);
BENCHMARK(long_ostinato)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(fugues, themes, "themes")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(fugues, cosiatec, "cosiatec")->Unit(benchmark::kMillisecond);

}  // namespace
