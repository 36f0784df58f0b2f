// Runs an experiment's tasks.
#pragma once

#include <optional>
#include <vector>

#include "tasks/classify/classify.hpp"
#include "tasks/cluster.hpp"
#include "tasks/compression.hpp"
#include "tasks/development/development.hpp"
#include "tasks/discover/discover.hpp"
#include "tasks/query.hpp"
#include "tasks/survey.hpp"

namespace stretto::host {

// It borrows the experiment and the corpus.
struct Results {
  const Experiment& experiment;
  const Corpus& corpus;
  Classes classes;
  std::vector<ChainCompression> compression = {};  // by chain
  std::optional<ClassifyResult> classify = {};
  std::vector<Tree> trees = {};
  std::optional<DiscoverResult> discover = {};
  std::vector<Development> developments = {};
  std::optional<Survey> survey = {};  // if the run has the distance between every two pieces
  std::vector<QueryAnswer> answers = {};
};

// Refuses, before any pair is compressed, all that can be known to fail.
void check_tasks(Engine& engine);

Results run_tasks(Engine& engine);

// By kind, then name.
std::vector<const Plugin*> plugins_used(const Results& results);

}  // namespace stretto::host
