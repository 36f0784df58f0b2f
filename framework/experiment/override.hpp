// --set KEY=VALUE
#pragma once

#include <string_view>

#include "experiment/node.hpp"

namespace stretto::host {

// The key is dotted. In a list of tables, a part picks one by its name or its position from 0; any
// other part applies to all of them. Throws UsageError.
void set_key(Node& root, std::string_view key, const Node& value);

void apply_override(Node& root, std::string_view assignment);

}  // namespace stretto::host
