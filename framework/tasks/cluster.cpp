#include "tasks/cluster.hpp"

#include "plugin/clustering.hpp"

namespace stretto::host {

std::vector<double> condensed_distances(Engine& engine, Method method) {
  std::vector<double> condensed;
  condensed.reserve(Distances::pair_count(engine.corpus().size));
  engine.all_pairs().for_each_symmetric_band(method, [&](const Band& band) {
    for (std::size_t row = 0; row < band.pieces.size(); ++row) {
      const auto later = band.row(row).subspan(band.pieces[row] + 1);
      condensed.insert(condensed.end(), later.begin(), later.end());
    }
  });
  if (const double least = condensed.empty() ? 0 : std::ranges::min(condensed); least < 0) {
    for (double& distance : condensed) distance -= least;
  }
  return condensed;
}

std::vector<Tree> cluster(Engine& engine) {
  const Experiment& experiment = engine.experiment();
  std::vector<Tree> trees;
  for (const Method method : experiment.cluster->methods) {
    for (const Setup& linkage : experiment.cluster->linkages) {
      std::vector<double> distances = condensed_distances(engine, method);
      const std::string& name = linkage.plugin().name;
      trees.push_back({method, name, experiment.name(method) + "-" + name,
                       Clustering(linkage).cluster({engine.corpus().size, distances.data()})});
    }
  }
  return trees;
}

}  // namespace stretto::host
