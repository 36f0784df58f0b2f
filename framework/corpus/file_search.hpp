// From files, folders and globs to a list of files.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "corpus/corpus.hpp"

namespace stretto::host {

// A folder with this file holds a run's results, which are never taken for pieces.
inline constexpr std::string_view manifest_name = ".stretto-files";

struct FoundFile {
  std::string path;
  std::string folder;  // the first one under the searched folder, or else the file's own
  bool named = false;  // the user named this very file, so it must be music
};

// Each file once, in natural order. Folders are searched recursively. Hidden files, READMEs,
// licences and `not_pieces` go to `passed_over`. Throws UsageError for a path that leads nowhere.
std::vector<FoundFile> find_files(const std::vector<PathSpec>& paths,
                                  const std::vector<std::string>& not_pieces,
                                  std::vector<Omission>& passed_over);

}  // namespace stretto::host
