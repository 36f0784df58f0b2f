#pragma once

#include "experiment/environment.hpp"

namespace stretto::host {

// Reads [development] into an experiment that has its chains and corpus.
void read_development(const Node& table, const Environment& environment, Experiment& experiment);

}  // namespace stretto::host
