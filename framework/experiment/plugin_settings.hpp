// Plugins as an experiment writes them: "lz77", or { plugin = "lz77", window = 100 }.
#pragma once

#include <map>

#include "experiment/experiment.hpp"
#include "experiment/node.hpp"

namespace stretto::host {

// The plugin that a name or a table names.
const Plugin& plugin_of(const Node& node, Kind kind, const Catalog& catalog);

// Also lets the plugin check its parameters, so that every mistake is a UsageError now.
Setup read_setup(const Node& node, Kind kind, const Catalog& catalog);

// Sets the corpus's readers from its `reader` key, which may be null. A table that names no plugin
// gives each parameter to every reader that has it.
void read_readers(const Node* node, const Catalog& catalog, CorpusSpec& corpus);

// The [viewpoints] table: each name stands for one viewpoint or several.
using NamedViewpoints = std::map<std::string, std::vector<Setup>>;

NamedViewpoints read_named_viewpoints(const Node* table, const Catalog& catalog);

std::vector<Setup> read_viewpoints(const Node* list, const NamedViewpoints& named,
                                   const Catalog& catalog);

}  // namespace stretto::host
