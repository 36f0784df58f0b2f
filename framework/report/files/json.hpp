// The parts of results.json. Each task's part is made in a source file of its own.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tasks/results.hpp"

namespace stretto::host {

using Json = nlohmann::ordered_json;

// The experiment with every default filled in.
Json experiment_json(const Results& results);

// The name, kind and version of each plugin that took part.
Json plugins_json(const Results& results);

Json classify_json(const Results& results);
Json discover_json(const Results& results);
Json cluster_json(const Results& results);
Json development_json(const Results& results);
Json development_spec_json(const Results& results);
Json closest_pairs_json(const Results& results);
Json query_json(const Results& results);

Json names_json(const Experiment& experiment, const std::vector<Method>& methods);
Json correlation_json(const std::optional<CorrelationTest>& correlation);
Json optional_json(const std::optional<double>& value);

// Timings are the only part that can differ between two runs of one experiment.
struct Timings {
  double seconds = 0;
  PairCounts pairs;
};

std::string results_json(const Results& results, const Timings& timings);

}  // namespace stretto::host
