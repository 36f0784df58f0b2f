// The linkages on 10,000 pieces, and the cubic definition on 1,000. For SciPy and fastcluster on
// the same distances as our plugins, run linkage_peers.py.
#include <benchmark/benchmark.h>

#include "plugins/clustering/plain_linkage.hpp"
#include "support/plugins.hpp"

namespace stretto::test {
namespace {

void plugin(benchmark::State& state, const char* method) {
  const auto count = static_cast<std::size_t>(state.range(0));
  host::Clustering clustering(setup(host::Kind::clustering, method));
  std::vector<double> values = random_distances(count, 16, 1);
  for ([[maybe_unused]] const auto iteration : state) {
    benchmark::DoNotOptimize(clustering.cluster({count, values.data()}));
  }
}

void plain(benchmark::State& state, const char* method) {
  const auto count = static_cast<std::size_t>(state.range(0));
  std::vector<double> values = random_distances(count, 16, 1);
  for ([[maybe_unused]] const auto iteration : state) {
    PlainClusters clusters(method, {count, values.data()});
    for (std::size_t merges = 1; merges < count; ++merges) {
      const Merge merge = clusters.nearest_pair();
      clusters.merge(merge.left, merge.right);
    }
  }
}

const bool registered = [] {
  // One iteration, since a linkage overwrites its distances.
  const auto add = [](const std::string& name, auto run, const char* method) {
    return benchmark::RegisterBenchmark((name + "/" + method).c_str(), run, method)
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond)
        ->Arg(1000);
  };
  for (const char* method : {"single", "complete", "average", "weighted", "ward"}) {
    add("plugin", plugin, method)->Arg(10000);
  }
  add("plain", plain, "average");
  return true;
}();

}  // namespace
}  // namespace stretto::test
