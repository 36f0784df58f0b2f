// [[sweep]]: a list one level deeper than its key takes is an axis.
#pragma once

#include <vector>

#include "experiment/node.hpp"
#include "plugin/catalog.hpp"

namespace stretto::host {

// One [[chain]] table for each combination. The first key varies slowest.
std::vector<Node> expand_sweep(const Node& sweep, const Catalog& catalog);

}  // namespace stretto::host
