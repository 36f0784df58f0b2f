#include "report/version.hpp"

namespace stretto::host {

std::string_view version() { return STRETTO_VERSION; }

}  // namespace stretto::host
