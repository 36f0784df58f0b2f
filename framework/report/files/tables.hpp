// The CSV files of pieces, sizes, classification and queries.
#pragma once

#include "report/files/output_folder.hpp"
#include "tasks/results.hpp"

namespace stretto::host {

void write_tables(const Results& results, OutputFolder& folder);

// The tables of [cluster] and [development], and each piece's nearest.
void write_study_tables(const Results& results, OutputFolder& folder);

}  // namespace stretto::host
