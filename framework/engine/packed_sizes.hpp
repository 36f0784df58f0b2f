// Sizes in as few bytes as keep every one exact: most are small whole numbers.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace stretto::host {

std::string pack_sizes(std::span<const double> sizes);

std::size_t packed_count(std::string_view packed);

// `sizes` has room for packed_count(packed).
void unpack_sizes(std::string_view packed, double* sizes);

}  // namespace stretto::host
