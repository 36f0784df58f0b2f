// What an experiment takes from outside its file: where plugins and data are.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "experiment/experiment.hpp"
#include "experiment/node.hpp"

namespace stretto::host {

struct Environment {
  std::vector<std::string> plugin_paths;  // from the command line
  std::string bundled_plugins;
  std::string data_folder;
  bool trust = false;  // whether an experiment may load plugins from folders that it names
};

// `own_paths` is the experiment's plugin_paths key, or null.
std::shared_ptr<const Catalog> load_catalog(const Environment& environment,
                                            const Node* own_paths = nullptr);

// A path is under the data folder if it starts with "data:", and otherwise relative to the file
// that it is written in; or to the working folder, if it comes from the command line.
PathSpec read_path(const Node& node, const Environment& environment);
std::vector<PathSpec> read_paths(const Node& list, const Environment& environment);

// The error for a path that leads nowhere. For data, it says how to get it.
UsageError missing_path(const PathSpec& path);

}  // namespace stretto::host
