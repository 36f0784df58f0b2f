#pragma once

#include "report/files/output_folder.hpp"

namespace stretto::host {

// Makes or replaces a file. Throws Failure.
inline void write_text(const std::string& path, std::string_view text) {
  OutputFile file(path, path);
  file.write(text);
  file.close();
}

}  // namespace stretto::host
