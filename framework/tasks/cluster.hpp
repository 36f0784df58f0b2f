// [cluster]: a tree for each method and linkage.
#pragma once

#include <stretto/distances.hpp>
#include <string>
#include <vector>

#include "engine/engine.hpp"

namespace stretto::host {

struct Tree {
  Method method = 0;
  std::string linkage;
  std::string name;  // CHAIN-LINKAGE
  std::vector<Merge> merges;
};

// The mean of the matrix and its transpose, as an upper triangle. Standardised distances can be
// negative, which no tree can show, so all are then raised until the least is 0.
std::vector<double> condensed_distances(Engine& engine, Method method);

std::vector<Tree> cluster(Engine& engine);

}  // namespace stretto::host
