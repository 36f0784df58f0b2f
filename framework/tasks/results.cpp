#include "tasks/results.hpp"

namespace stretto::host {

void check_tasks(Engine& engine) {
  if (engine.experiment().classify) check_classifiable(classes_of(engine.corpus()));
  if (const auto& spec = engine.experiment().discover) check_discover(*spec, engine.corpus());
  if (engine.experiment().cluster)
    check_cluster_count(*engine.experiment().cluster, engine.corpus());
  if (engine.experiment().development) {
    development_order(*engine.experiment().development, engine.corpus());
  }
  engine.check();
}

Results run_tasks(Engine& engine) {
  const Experiment& experiment = engine.experiment();
  Results results{experiment, engine.corpus(), classes_of(engine.corpus())};
  // Every piece alone comes first, since that is where a compressor refuses one.
  for (Method chain = 0; chain < experiment.chains.size(); ++chain) engine.sizes(chain);
  if (experiment.query) results.answers = answer_queries(engine);
  const std::vector<Method> paired = experiment.chains_behind(experiment.all_pairs_methods());
  for (Method chain = 0; chain < experiment.chains.size(); ++chain) {
    results.compression.push_back(
        measure_compression(engine, chain, std::ranges::count(paired, chain) > 0));
  }
  if (experiment.classify)
    results.classify = classify(engine, results.classes, results.compression);
  if (experiment.discover) results.discover = discover(engine, results.compression);
  if (const auto leading = leading_method(experiment, results.classify)) {
    if (results.corpus.size > 1) results.survey = survey(engine, *leading);
    if (experiment.cluster) results.trees = cluster(engine, results.classes, *leading);
  }
  if (experiment.development) results.developments = measure_development(engine);

  return results;
}

std::vector<const Plugin*> plugins_used(const Results& results) {
  std::map<std::string, const Plugin*> used;
  const auto add = [&used](const Plugin& plugin) {
    used[std::to_string(static_cast<int>(plugin.kind)) + plugin.name] = &plugin;
  };
  for (const Piece& piece : results.corpus.pieces) add(*piece.reader);
  for (const Chain& chain : results.experiment.chains) {
    for (const Setup& viewpoint : chain.viewpoints) add(viewpoint.plugin());
    add(chain.compressor.plugin());
    add(chain.metric.plugin());
  }
  if (results.experiment.cluster) {
    for (const Setup& linkage : results.experiment.cluster->linkages) add(linkage.plugin());
  }
  std::vector<const Plugin*> plugins;
  for (const auto& entry : used) plugins.push_back(entry.second);
  return plugins;
}

}  // namespace stretto::host
