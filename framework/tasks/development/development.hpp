// [development]: a curve for each method and score.
#pragma once

#include "engine/engine.hpp"
#include "tasks/development/curve.hpp"

namespace stretto::host {

struct Development {
  Method method = 0;
  DevelopmentScore score = DevelopmentScore::length_free;
  std::vector<std::size_t> order;  // pieces; a given order may leave some out
  std::size_t window = 0;
  DevelopmentCurve curve;
  std::optional<double> size_correlation;  // of the score with how unusual a piece's size is

  // The piece that an entry of the curve belongs to.
  std::size_t piece_at(std::size_t entry) const { return order[window + entry]; }

  // The ids of the milestones, highest first.
  std::vector<std::string> milestone_names(const Corpus& corpus) const;
};

// Throws UsageError if a name fits no piece or several, or the order is too short for the window.
std::vector<std::size_t> development_order(const DevelopmentSpec& spec, const Corpus& corpus);

std::vector<Development> measure_development(Engine& engine);

}  // namespace stretto::host
