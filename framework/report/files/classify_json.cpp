#include <nlohmann/json.hpp>

#include "report/files/json.hpp"

namespace stretto::host {
namespace {

void put_estimate(Json& json, const std::string& name, const std::optional<Estimate>& estimate) {
  json[name] = estimate ? Json(estimate->value) : Json();
  json[name + "_interval"] = estimate ? Json{estimate->low, estimate->high} : Json();
}

}  // namespace

Json optional_json(const std::optional<double>& value) { return value ? Json(*value) : Json(); }

Json correlation_json(const std::optional<CorrelationTest>& correlation) {
  if (!correlation) return nullptr;
  return {{"r", correlation->r}, {"n", correlation->n}, {"p", correlation->p}};
}

Json classify_json(const Results& results) {
  const ClassifyResult& classify = *results.classify;
  const Experiment& experiment = results.experiment;
  Json json{
      {"methods", Json::array()},
      {"comparisons", Json::array()},
      {"compression_factor_correlation", correlation_json(classify.factor_correlation)},
      {"pair_compression_factor_correlation", correlation_json(classify.pair_factor_correlation)},
      {"notes", classify.notes}};
  for (const Classification& scores : classify.methods) {
    Json method{{"name", experiment.name(scores.method)}};
    put_estimate(method, "success_rate", scores.success_rate);
    put_estimate(method, "nearest_neighbour_rate", scores.nearest_neighbour_rate);
    put_estimate(method, "map", scores.map);
    if (!scores.chosen.empty()) method["chosen"] = names_json(experiment, scores.chosen);
    json["methods"].push_back(std::move(method));
  }
  for (const Comparison& pair : classify.comparisons) {
    json["comparisons"].push_back({{"first", experiment.name(pair.first)},
                                   {"second", experiment.name(pair.second)},
                                   {"success_rate_difference", pair.success_difference},
                                   {"only_first_right", pair.only_first_right},
                                   {"only_second_right", pair.only_second_right},
                                   {"success_rate_p", pair.success_p},
                                   {"map_difference", optional_json(pair.map_difference)},
                                   {"map_p", optional_json(pair.map_p)}});
  }
  return json;
}

Json query_json(const Results& results) {
  const std::vector<Piece>& pieces = results.corpus.pieces;
  Json json = Json::array();
  for (const QueryAnswer& answer : results.answers) {
    Json nearest = Json::array();
    for (const Neighbour& neighbour : answer.nearest) {
      nearest.push_back({{"piece", pieces[neighbour.piece].id}, {"distance", neighbour.distance}});
    }
    json.push_back({{"query", results.corpus.queries[answer.query].id},
                    {"name", results.experiment.name(answer.method)},
                    {"predicted", results.classes.name(answer.predicted)},
                    {"nearest", std::move(nearest)}});
  }
  return json;
}

}  // namespace stretto::host
