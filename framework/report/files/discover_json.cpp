#include <nlohmann/json.hpp>

#include "report/files/json.hpp"

namespace stretto::host {
namespace {

void add_scores_json(Json& json, const PatternScores& scores) {
  for (const Measure& measure : measures) json[measure.name] = measure.of(scores);
}

Json mean_json(const MeanScores& mean) {
  Json json{{"pieces", mean.pieces},
            {"patterns", mean.patterns},
            {"first_found_first", mean.first_found_first}};
  add_scores_json(json, mean.scores);
  return json;
}

Json chain_discovery_json(const Results& results, const ChainDiscovery& chain) {
  Json json{{"name", results.experiment.name(chain.chain)},
            {"mean", chain.mean ? mean_json(*chain.mean) : Json()},
            {"by_label", Json::object()},
            {"pieces", Json::array()}};
  for (const MeanScores& mean : chain.by_label) json["by_label"][mean.label] = mean_json(mean);
  for (std::size_t i = 0; i < chain.pieces.size(); ++i) {
    Json piece{{"piece", results.corpus.pieces[i].id},
               {"patterns", chain.pieces[i].patterns.size()}};
    if (chain.pieces[i].scores) add_scores_json(piece, *chain.pieces[i].scores);
    json["pieces"].push_back(std::move(piece));
  }
  return json;
}

}  // namespace

Json discover_json(const Results& results) {
  const DiscoverResult& discover = *results.discover;
  Json json{{"chains", Json::array()},
            {"correlations", Json::array()},
            {"truth_files", Json::array()},
            {"truth_warnings", discover.truth.warnings}};
  for (const ChainDiscovery& chain : discover.chains)
    json["chains"].push_back(chain_discovery_json(results, chain));
  for (const auto& correlation : discover.correlations)
    json["correlations"].push_back(correlation_json(correlation));
  for (const TruthFile& file : discover.truth.files) {
    json["truth_files"].push_back({{"path", file.path}, {"xxh3", to_hex(file.hash)}});
  }
  return json;
}

}  // namespace stretto::host
