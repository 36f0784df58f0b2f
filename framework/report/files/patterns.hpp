#pragma once

#include "report/files/output_folder.hpp"
#include "tasks/results.hpp"

namespace stretto::host {

// discover.csv, discover-pieces.csv and patterns/CHAIN/PIECE.txt
void write_patterns(const Results& results, OutputFolder& folder);

}  // namespace stretto::host
