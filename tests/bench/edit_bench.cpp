// The edit code beside its plain form on pairs of MTC-LC melodies, and on made-up ones of other
// lengths. Both try two transpositions.
#include <sstream>

#include "bench/pair_matrix.hpp"
#include "plugins/compressor/edit/plain_edit.hpp"
#include "plugins/compressor/edit/tunes.hpp"

namespace stretto::test {
namespace {

const Inputs& training_melodies() {
  static const Inputs melodies = [] {
    Inputs read;
    std::istringstream labels(content_of(data_path("mtc-lc/training.tsv")));
    for (std::string id, label; labels >> id && std::getline(labels, label);) {
      read.push_back(
          tune_input(read_path("kern", data_path("mtc-lc/krn/" + id + ".krn"), 120).at(0)));
    }
    return read;
  }();
  return melodies;
}

Inputs made_up_melodies(std::size_t notes, std::size_t count) {
  std::mt19937 random(1);
  Inputs melodies;
  while (melodies.size() < count) melodies.push_back(tune_input(random_tune(notes, random)));
  return melodies;
}

// Like time_matrix, it includes the preparation of each piece.
void time_plain(benchmark::State& state, const Inputs& pieces, std::size_t rows) {
  const edit::Model model(plain::default_edit_weights());
  edit::Route<float> route;
  for ([[maybe_unused]] const auto iteration : state) {
    std::vector<edit::Melody> melodies;
    for (const host::InputBuffer& piece : pieces) melodies.push_back(edit::melody_of(piece.view()));
    for (const edit::Melody& first : std::span(melodies).first(rows)) {
      model.plan(first, route);
      for (const edit::Melody& second : melodies) {
        benchmark::DoNotOptimize(plain::edit_saving(model, first, route, second));
      }
    }
  }
  count_pairs(state, rows * pieces.size());
}

void time_plugin(benchmark::State& state, const Inputs& pieces, std::size_t rows) {
  host::Compressor compressor(setup(host::Kind::compressor, "edit"));
  time_matrix(state, compressor, pieces, rows);
}

using Timer = void (*)(benchmark::State&, const Inputs&, std::size_t);

void folk_songs(benchmark::State& state, Timer timer) {
  if (!skipped_without_data(state)) timer(state, training_melodies(), 50);
}

// Notes in each melody, melodies, and how many of them come first.
void made_up(benchmark::State& state, Timer timer) {
  timer(state, made_up_melodies(state.range(0), state.range(1)), state.range(2));
}

void made_up_sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->Args({12, 256, 256})->Args({300, 64, 8})->Args({2000, 8, 1});
}

BENCHMARK_CAPTURE(folk_songs, plain, time_plain)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(folk_songs, edit, time_plugin)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(made_up, plain, time_plain)->Apply(made_up_sizes)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(made_up, edit, time_plugin)->Apply(made_up_sizes)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace stretto::test
