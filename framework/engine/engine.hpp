// Computes an experiment's sizes and distances, on demand and each only once.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/block_store.hpp"
#include "engine/cache/cache.hpp"
#include "engine/chain_inputs.hpp"
#include "engine/pair_grid.hpp"
#include "engine/schedule.hpp"

namespace stretto::host {

class Coordinator;

struct EngineOptions {
  CacheOptions cache = {};
  std::string scratch_folder = ".";
  std::uint64_t memory_for_sizes = std::uint64_t{256} << 20U;  // past this, they go to scratch
  Coordinator* other_ranks = nullptr;
};

// It borrows the experiment and the corpus. One thread drives it, and it uses the rest.
class Engine {
 public:
  Engine(const Experiment& experiment, const Corpus& corpus, EngineOptions options = {});

  const Experiment& experiment() const { return experiment_; }
  const Corpus& corpus() const { return corpus_; }
  const EngineOptions& options() const { return options_; }

  // Views the corpus through every chain, so that what can be refused is refused before any work.
  void check();

  std::shared_ptr<const ChainInputs> inputs(Method chain);

  // Equal for chains that have the same sizes.
  Hash key(Method chain);

  // C(x) for each piece.
  const std::vector<double>& sizes(Method chain);

  // Every piece of the corpus against every other. For other shapes, make a PairGrid.
  PairGrid& all_pairs() { return all_pairs_; }

  // Of pairs, so far.
  PairCounts counts() const { return counts_; }
  void add_counts(PairCounts more);

  // For SizeMatrix.
  void size_pairs(Method chain, std::vector<Request> requests, Schedule::Deliver deliver);
  BlockStore& block_store() { return block_store_; }

  Cache& cache() { return cache_; }

 private:
  PairCounts run(Method chain, const std::string& title, std::vector<Request> requests,
                 Schedule::Deliver deliver);

  const Experiment& experiment_;
  const Corpus& corpus_;
  EngineOptions options_;
  Cache cache_;
  BlockStore block_store_;
  std::map<Method, std::shared_ptr<const ChainInputs>> inputs_;
  std::size_t inputs_memory_ = 0;
  std::map<Method, Hash> keys_;
  std::map<Hash, std::vector<double>> sizes_;
  PairCounts counts_;
  PairGrid all_pairs_;
};

}  // namespace stretto::host
