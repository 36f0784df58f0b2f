// LZ77, LZ78 and BWT beside their plain forms on pairs of MTC-ANN melodies, under both joins, and
// alone on long texts.
#include <random>

#include "bench/pair_matrix.hpp"
#include "plugins/compressor/sequence/plain_coders.hpp"

namespace stretto::test {
namespace {

using Points = plain::Points<2>;

struct Coder {
  std::string label;
  std::string plugin;
  Settings settings;
  std::size_t (*plain)(const Points&);

  host::Compressor make() const {
    return host::Compressor(setup(host::Kind::compressor, plugin, settings));
  }
};

host::InputBuffer intervals_of(const Table& notes) {
  return input_of(viewed(notes, {"ioi", "int"}), InputKind::sequence);
}

// Every piece is first in ten pairs and second in ten.
const Inputs& joined_melodies() {
  static const Inputs pairs = [] {
    std::vector<const Table*> melodies;
    for (const auto& [id, melody] : mtc_ann()) melodies.push_back(&melody);
    Inputs joined;
    for (std::size_t i = 0; i < 10 * melodies.size(); ++i) {
      const Table& second = *melodies[(i / 10 + 37 * (i % 10 + 1)) % melodies.size()];
      joined.push_back(intervals_of(joined_pieces(*melodies[i / 10], second)));
    }
    return joined;
  }();
  return pairs;
}

void join_views(benchmark::State& state, const Coder& coder) {
  if (skipped_without_data(state)) return;
  Inputs melodies;
  for (const auto& [id, melody] : mtc_ann()) melodies.push_back(intervals_of(melody));
  host::Compressor compressor = coder.make();
  time_matrix(state, compressor, melodies, melodies.size());
}

void join_pieces(benchmark::State& state, const Coder& coder) {
  if (skipped_without_data(state)) return;
  host::Compressor compressor = coder.make();
  time_each(state, joined_melodies(),
            [&](const auto& pair) { return compressor.size(pair.view()); });
}

void plain_coder(benchmark::State& state, const Coder& coder) {
  if (skipped_without_data(state)) return;
  std::vector<Points> pairs;
  for (const auto& pair : joined_melodies()) pairs.push_back(plain::points_of<2>(pair.view()));
  time_each(state, pairs, coder.plain);
}

// Random points of this many kinds, and then all of them again.
void long_text(benchmark::State& state, const Coder& coder) {
  std::minstd_rand random(1);
  Column pitches(state.range(0));
  for (std::size_t i = 0, half = pitches.size() / 2; i < half; ++i) {
    pitches[i] = pitches[half + i] = static_cast<std::int64_t>(random() % state.range(1));
  }
  const auto text = input_of(table_of({{"pitch", pitches}}), InputKind::sequence, {"pitch"});
  host::Compressor compressor = coder.make();
  for ([[maybe_unused]] const auto iteration : state) compressor.size(text.view());
}

const bool registered = [] {
  const std::vector<Coder> coders{
      {"lz77", "lz77", {}, [](const Points& text) { return plain::lz77(text, 0, 10, false); }},
      {"lz77-window",
       "lz77",
       {{"window", 100}, {"lookahead", 10}},
       [](const Points& text) { return plain::lz77(text, 100, 10, false); }},
      {"lz78", "lz78", {}, [](const Points& text) { return plain::lz78(text, false); }},
      {"bwt", "bwt", {}, [](const Points& text) { return plain::bwt(text, false, false); }}};
  for (const Coder& coder : coders) {
    const auto add = [&](const std::string& name, auto run) {
      return benchmark::RegisterBenchmark((coder.label + "/" + name).c_str(), run, coder)
          ->MinTime(0.2)
          ->Unit(benchmark::kMillisecond);
    };
    add("plain", plain_coder);
    add("views", join_views);
    add("pieces", join_pieces);
    add("long", long_text)->Args({100'000, 2})->Args({100'000, 100'000})->Args({1'000'000, 30});
  }
  return true;
}();

}  // namespace
}  // namespace stretto::test
