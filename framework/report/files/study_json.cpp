#include <nlohmann/json.hpp>

#include "report/files/json.hpp"

namespace stretto::host {

Json cluster_json(const Results& results) {
  Json json = Json::array();
  for (const Tree& tree : results.trees) {
    json.push_back({{"name", results.experiment.name(tree.method)},
                    {"linkage", tree.linkage},
                    {"cophenetic_correlation", optional_json(tree.cophenetic_correlation)},
                    {"clusters", tree.cluster_count ? Json(*tree.cluster_count) : Json()},
                    {"adjusted_rand_index", optional_json(tree.adjusted_rand_index)},
                    {"purity", optional_json(tree.purity)}});
  }
  return json;
}

Json development_json(const Results& results) {
  Json json = Json::array();
  for (const Development& development : results.developments) {
    Json order_test;
    if (const auto& test = development.curve.test) {
      order_test = {{"mean_score", test->observed},
                    {"shuffled_mean", test->shuffled_mean},
                    {"shuffled_deviation", test->shuffled_deviation},
                    {"p", test->p}};
    }
    json.push_back({{"name", results.experiment.name(development.method)},
                    {"kind", name_of(development.score)},
                    {"pieces", development.order.size()},
                    {"threshold", development.curve.threshold},
                    {"milestones", development.milestone_names(results.corpus)},
                    {"size_correlation", optional_json(development.size_correlation)},
                    {"order_test", order_test}});
  }
  return json;
}

Json development_spec_json(const Results& results) {
  const DevelopmentSpec& spec = *results.experiment.development;
  Json json{{"chains", names_json(results.experiment, spec.methods)},
            {"window", results.developments.front().window},
            {"threshold", optional_json(spec.threshold)},
            {"degree", spec.degree},
            {"permutations", spec.permutations},
            {"seed", spec.seed}};
  for (const DevelopmentScore score : spec.scores) json["score"].push_back(name_of(score));
  for (const auto& [name, place] : spec.order) json["order"].push_back(name);
  return json;
}

Json closest_pairs_json(const Results& results) {
  Json json = Json::array();
  for (const ClosePair& pair : results.survey->closest) {
    json.push_back({{"name", results.experiment.name(results.survey->method)},
                    {"first", results.corpus.pieces[pair.first].id},
                    {"second", results.corpus.pieces[pair.second].id},
                    {"distance", pair.distance}});
  }
  return json;
}

}  // namespace stretto::host
