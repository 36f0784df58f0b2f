#pragma once

#include <functional>
#include <stretto/plugin.hpp>
#include <string_view>

namespace stretto::mtc {

// Calls visit(line, number) for each line of a plain or gzipped text, counting from 1. Gzip is
// unpacked a little at a time. Throws if it is damaged or truncated, or passes a limit.
void for_each_line(std::string_view content, Host host,
                   const std::function<void(std::string_view, std::size_t)>& visit);

}  // namespace stretto::mtc
