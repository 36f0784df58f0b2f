#pragma once

#include "engine/engine.hpp"
#include "report/files/output_folder.hpp"

namespace stretto::host {

// distances/NAME.csv, .npy and .phy, a band at a time.
void write_matrices(Engine& engine, OutputFolder& folder);

}  // namespace stretto::host
