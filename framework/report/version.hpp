#pragma once

#include <string_view>

namespace stretto::host {

std::string_view version();

}  // namespace stretto::host
