// The readers of notation, on real scores and on made ones of growing length.
#include <benchmark/benchmark.h>

#include <cstdlib>
#include <string>

#include "support/data.hpp"
#include "support/plugins.hpp"

namespace {

using namespace stretto;

void read_all(benchmark::State& state, const char* name, const std::vector<std::string>& files) {
  host::Reader reader(test::setup(host::Kind::reader, name));
  std::int64_t notes = 0;
  while (state.KeepRunning()) {
    for (const std::string& content : files) {
      for (const Table& piece : reader.read({"score", content}).pieces) {
        notes += static_cast<std::int64_t>(piece.rows());
      }
    }
  }
  state.SetItemsProcessed(notes);
}

void corpus(benchmark::State& state, const char* reader, const char* folder, const char* ending) {
  if (std::getenv("STRETTO_DATA") == nullptr) return state.SkipWithError("STRETTO_DATA is not set");
  std::vector<std::string> files;
  for (const std::string& path : test::data_files(folder, ending)) {
    files.push_back(test::content_of(path));
  }
  read_all(state, reader, files);
}

void length(benchmark::State& state, const char* reader, const char* start, const char* bar,
            const char* end) {
  std::string content = start;
  for (std::int64_t i = 0; i < state.range(0); ++i) content += bar;
  read_all(state, reader, {content + end});
}

void lengths(benchmark::internal::Benchmark* benchmark) {
  benchmark->RangeMultiplier(10)->Range(100, 100'000)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(corpus, kern_folk_songs, "kern", "mtc-lc/krn", ".krn");
BENCHMARK_CAPTURE(corpus, kern_fugues, "kern", "wtc1/kern", ".krn");
BENCHMARK_CAPTURE(corpus, kern_sonatas, "kern", "scarlatti-kern", ".krn");
BENCHMARK_CAPTURE(corpus, musicxml_suite, "musicxml", "format-tests/musicxml", ".xml");
BENCHMARK_CAPTURE(corpus, musicxml_compressed, "musicxml", "format-tests/mxl", ".mxl");
BENCHMARK_CAPTURE(corpus, abc_tunes, "abc", "format-tests/abc", ".abc");

BENCHMARK_CAPTURE(length, kern, "kern", "**kern\t**kern\n*M2/4\t*M2/4\n",
                  "2C\t[4e\n.\t8e]\n.\t8g\n=\t=\n", "*-\t*-\n")
    ->Apply(lengths);
BENCHMARK_CAPTURE(
    length, musicxml, "musicxml",
    "<score-partwise><part><measure><attributes><divisions>2</divisions></attributes>",
    "<note><pitch><step>E</step><octave>4</octave></pitch><duration>4</duration>"
    "</note><backup><duration>4</duration></backup><note><pitch><step>C</step>"
    "<octave>3</octave></pitch><duration>4</duration></note></measure><measure>",
    "</measure></part></score-partwise>")
    ->Apply(lengths);
BENCHMARK_CAPTURE(length, abc, "abc", "X:1\nM:2/4\nL:1/8\nK:G\n", "[CE]2- E>^G|\n", "")
    ->Apply(lengths);

}  // namespace
