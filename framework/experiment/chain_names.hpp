#pragma once

#include <span>
#include <string>

#include "experiment/experiment.hpp"

namespace stretto::host {

// The compressor, the viewpoints, then whatever else sets the chain apart from its siblings:
// "lz77-ioi-int", or "lz77-ioi-int-window60".
std::string default_name(const Chain& chain, std::span<const Chain> siblings);

// A name becomes part of file names. Throws UsageError if it cannot.
void check_name(const std::string& name, const Place& place);

}  // namespace stretto::host
