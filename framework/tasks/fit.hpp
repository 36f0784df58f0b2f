// Learns compressors' parameters from a corpus's labels, and tests them on classes held out.
#pragma once

#include <optional>
#include <vector>

#include "engine/engine.hpp"
#include "tasks/classify/classes.hpp"
#include "tasks/statistics.hpp"

namespace stretto::host {

// Chains that differ only after the compressor learn the same.
struct FittedCompressor {
  std::vector<Method> chains;
  Setup compressor;
};

// For each chain whose compressor has the fit extension. Throws UsageError if none has it, or if
// the experiment has no labels.
std::vector<FittedCompressor> fit_compressors(Engine& engine, const Classes& classes);

struct HeldOutScore {
  Method chain = 0;
  Estimate nearest_neighbour_rate;
  std::optional<Estimate> map;
};

// Deals whole classes into folds of about equal size. Each fold's pieces are ranked against all the
// labelled ones, by compressors that were fitted without that fold.
std::vector<HeldOutScore> cross_validate(Engine& engine, const Classes& classes,
                                         std::size_t fold_count);

}  // namespace stretto::host
