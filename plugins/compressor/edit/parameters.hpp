// The weights as parameters of the plugin: one list of numbers for each group.
#pragma once

#include <stretto/plugin.hpp>
#include <vector>

#include "compressor/edit/weights.hpp"

namespace stretto::edit {

std::vector<Parameter> weight_parameters();

// Throws Error if a list has the wrong length.
Weights weights_of(const Context& context);

std::vector<Setting> settings_of(const Weights& weights);

}  // namespace stretto::edit
