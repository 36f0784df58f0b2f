// Compressors on pairs of Scarlatti's sonatas, beside Python's lzma.compress on the same bytes.
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "bench/pair_matrix.hpp"

namespace stretto::test {
namespace {

// The paper's 1/32 grid.
const std::vector<Table>& sonatas() {
  static const std::vector<Table> all = [] {
    std::vector<Table> read;
    for (const std::string& path : data_files("scarlatti", ".MID")) {
      read.push_back(read_path("midi", path, 8).at(0));
    }
    return read;
  }();
  return all;
}

Inputs paper_views(InputKind kind) {
  Inputs views;
  for (const Table& sonata : sonatas()) {
    views.push_back(input_of(viewed(sonata, {"ioi"}), kind, {"onset", "midi", "duration"}));
  }
  return views;
}

// Every third sonata is first in one pair and second in one.
Inputs joined_bytes() {
  const Inputs views = paper_views(InputKind::bytes);
  Inputs pairs;
  for (std::size_t i = 0; i < views.size(); i += 3) {
    pairs.emplace_back(views[i]).assign_joined(views[i], views[(i + 111) % views.size()]);
  }
  return pairs;
}

void python_lzma(benchmark::State& state) {
  if (skipped_without_data(state)) return;
  const auto folder =
      std::filesystem::temp_directory_path() / ("pairs-" + std::to_string(getpid()));
  std::filesystem::create_directory(folder);
  std::size_t count = 0;
  for (const host::InputBuffer& pair : joined_bytes()) {
    const std::span<const std::uint8_t> bytes = pair.view().bytes();
    std::ofstream(folder / std::to_string(count++), std::ios::binary)
        << std::string(bytes.begin(), bytes.end());
  }
  setenv("PAIRS", folder.c_str(), 1);
  FILE* python = popen(R"(python3 -c '
import lzma, os, pathlib, time
pairs = [path.read_bytes() for path in pathlib.Path(os.environ["PAIRS"]).iterdir()]
start = time.process_time()
for pair in pairs * 3:
    lzma.compress(pair)
print((time.process_time() - start) / len(pairs * 3))')",
                       "r");
  double seconds = 0;
  if (python == nullptr || std::fscanf(python, "%lf", &seconds) != 1) {
    state.SkipWithError("python3 did not run");
  }
  if (python != nullptr) pclose(python);
  std::filesystem::remove_all(folder);
  for ([[maybe_unused]] const auto iteration : state) state.SetIterationTime(seconds);
}

void joined(benchmark::State& state, const char* name) {
  if (skipped_without_data(state)) return;
  host::Compressor compressor(setup(host::Kind::compressor, name));
  time_each(state, joined_bytes(), [&](const auto& pair) { return compressor.size(pair.view()); });
}

void prepared(benchmark::State& state, const char* name) {
  if (skipped_without_data(state)) return;
  host::Compressor compressor(setup(host::Kind::compressor, name));
  const Inputs views = paper_views(compressor.traits().input);
  time_matrix(state, compressor, views, state.range(0));
}

BENCHMARK(python_lzma)->UseManualTime()->Iterations(1)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(joined, lzma, "lzma");
BENCHMARK_CAPTURE(joined, bz2, "bz2");
BENCHMARK_CAPTURE(joined, zstd, "zstd");
BENCHMARK_CAPTURE(joined, zlib, "zlib");
BENCHMARK_CAPTURE(prepared, zlib, "zlib")->Arg(2);
BENCHMARK_CAPTURE(prepared, lz77, "lz77")->Arg(50);
BENCHMARK_CAPTURE(prepared, ppm, "ppm")->Arg(100);
BENCHMARK_CAPTURE(prepared, lz78, "lz78")->Arg(50);
BENCHMARK_CAPTURE(prepared, bwt, "bwt")->Arg(3);

}  // namespace
}  // namespace stretto::test
