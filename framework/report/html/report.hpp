// The pages for people. Each writes report.html and its figures.
#pragma once

#include "report/files/output_folder.hpp"
#include "tasks/results.hpp"

namespace stretto::host::html {

void write_report(const Results& results, OutputFolder& folder);

void write_explanation(const Explanation& explanation, const Corpus& corpus, OutputFolder& folder);

}  // namespace stretto::host::html
