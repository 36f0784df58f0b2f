// The MIDI, MTCFeatures and note-list readers, through the host. readers_peers.py times mido.
#include <benchmark/benchmark.h>

#include <cstdlib>

#include "support/data.hpp"
#include "support/midi_file.hpp"
#include "support/plugins.hpp"

namespace stretto::test {
namespace {

void time_reading(benchmark::State& state, const char* name,
                  const std::vector<std::string>& files) {
  host::Reader reader(setup(host::Kind::reader, name));
  std::int64_t notes = 0;
  for ([[maybe_unused]] auto _ : state) {
    for (const std::string& content : files) {
      for (const Table& piece : reader.read({"file", content}).pieces) {
        notes += static_cast<std::int64_t>(piece.rows());
      }
    }
  }
  state.SetItemsProcessed(notes);
}

void corpus(benchmark::State& state, const char* reader, const char* folder, const char* ending) {
  if (std::getenv("STRETTO_DATA") == nullptr) {
    state.SkipWithError("STRETTO_DATA is not set");
    return;
  }
  std::vector<std::string> files;
  for (const std::string& path : data_files(folder, ending)) files.push_back(content_of(path));
  time_reading(state, reader, files);
}

void midi_of_length(benchmark::State& state) {
  std::string events = "00FF580404021808";
  for (std::int64_t note = 0; note < state.range(0); note += 8) {
    events += "00903C40 004040 023C00 003E40 023E00 004000 004340 024300";
  }
  time_reading(state, "midi", {midi_file({events, events})});
}

void notes_of_length(benchmark::State& state) {
  std::string text = "onset,duration,pitch,voice\n";
  for (std::int64_t note = 0; note < state.range(0); ++note) {
    text += std::to_string(note / 2) + (note % 2 == 0 ? ",0.5,F#4,1\n" : ".5,1/3,62,2\n");
  }
  time_reading(state, "notes", {text});
}

constexpr auto ms = benchmark::kMillisecond;
BENCHMARK_CAPTURE(corpus, scarlatti, "midi", "scarlatti", ".MID")->Unit(ms);
BENCHMARK_CAPTURE(corpus, composers, "midi", "composers", ".mid")->Unit(ms);
BENCHMARK_CAPTURE(corpus, mtc_lc, "midi", "mtc-lc/midi", ".mid")->Unit(ms);
BENCHMARK_CAPTURE(corpus, mtc_ann, "mtc", "mtc-ann", ".jsonl.gz")->Unit(ms);
BENCHMARK_CAPTURE(corpus, wtc1_notes, "notes", "wtc1/notes", ".csv")->Unit(ms);
BENCHMARK_CAPTURE(corpus, pitch_spelling, "notes", "pitch-spelling", ".opnd-m")->Unit(ms);
BENCHMARK(midi_of_length)->RangeMultiplier(10)->Range(1000, 1'000'000)->Unit(ms);
BENCHMARK(notes_of_length)->RangeMultiplier(10)->Range(1000, 1'000'000)->Unit(ms);

}  // namespace
}  // namespace stretto::test
