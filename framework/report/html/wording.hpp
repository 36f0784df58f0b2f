// Numbers and lists as they stand in a sentence.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace stretto::host::html {

std::string decimal(double value, int decimals = 3);  // with a true minus sign
std::string percent(double share);                    // "94.4%"
std::string grouped(std::size_t count);               // "4,146"
std::string in_quotes(std::string_view name);

// "a, b and c", or beyond the limit "a, b and 5 more".
std::string listed(std::span<const std::string> items, std::size_t limit = 6);

}  // namespace stretto::host::html
