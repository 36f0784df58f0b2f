// Options that several commands share, and the experiments that they describe.
#pragma once

#include "cli/command.hpp"
#include "engine/engine.hpp"
#include "experiment/load.hpp"

namespace stretto::host {

// For a command that runs an experiment file: --data, --set, --trust and --no-cache.
std::vector<Option> experiment_options(std::vector<Option> own = {});

// For a command that reads files: --reader, --ticks-per-quarter and --viewpoints.
std::vector<Option> reading_options(std::vector<Option> own = {});

// Those, with --compressor and --columns.
std::vector<Option> chain_options(std::vector<Option> own = {});

Environment environment_of(const Arguments& arguments);

// With the cache, unless --no-cache.
EngineOptions engine_options_of(const Arguments& arguments);

// An experiment file, after every --set.
Node experiment_document(const std::string& path, const Arguments& arguments);

// Paths from the command line, as the value of a `paths` key.
Node paths_node(std::span<const std::string> paths);

// Puts the files and the reading and chain options into an experiment.
void apply_file_options(Node& root, std::span<const std::string> files, const Arguments& arguments);

// A template from configs/templates, for these files and options.
Experiment experiment_for_files(std::string_view template_name, std::span<const std::string> files,
                                const Arguments& arguments);

}  // namespace stretto::host
