#pragma once

#include "report/files/output_folder.hpp"
#include "tasks/results.hpp"

namespace stretto::host {

// A branch is as long as the difference between the heights at its ends.
std::string newick(std::span<const Merge> merges, std::span<const Piece> leaves);

// trees/NAME.nwk and .csv
void write_trees(const Results& results, OutputFolder& folder);

}  // namespace stretto::host
