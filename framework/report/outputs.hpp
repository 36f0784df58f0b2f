#pragma once

#include "report/files/output_folder.hpp"
#include "tasks/results.hpp"

namespace stretto::host {

// Writes every file of a run, and commits the folder. The stopwatch started with the run.
void write_outputs(const Results& results, Engine& engine, const Stopwatch& stopwatch,
                   OutputFolder& folder);

}  // namespace stretto::host
