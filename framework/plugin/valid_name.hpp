#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>

namespace stretto::host {

// For a plugin or a parameter.
inline bool is_valid_name(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '-' || letter == '_';
  });
}

}  // namespace stretto::host
