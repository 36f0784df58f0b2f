#include "cli/installation.hpp"

#include <filesystem>

namespace stretto::host {

std::string installed_path(std::string_view relative) {
  return std::filesystem::canonical("/proc/self/exe").parent_path().parent_path() / relative;
}

std::string template_path(std::string_view name) {
  return installed_path("share/stretto/configs/templates/" + std::string(name) + ".toml");
}

}  // namespace stretto::host
