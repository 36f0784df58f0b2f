// What a run prints. Each task's part is made in a source file of its own.
#pragma once

#include <string>

#include "tasks/results.hpp"

namespace stretto::host {

std::string summary(const Results& results);

// What was read, and what was left out.
std::string corpus_summary(const Corpus& corpus, const Classes& classes);

std::string classify_summary(const Results& results);
std::string discover_summary(const Results& results);
std::string cluster_summary(const Results& results);
std::string development_summary(const Results& results);
std::string closest_pairs_summary(const Results& results);
std::string explanation_summary(const Explanation& explanation, const Corpus& corpus);
std::string query_summary(const Results& results);

// Such as "left out: grace notes (120 in 7 pieces)".
std::string describe(const ReaderCount& count);

// Such as "r = -0.42, N = 14, p = 0.133".
std::string describe(const CorrelationTest& correlation);

// By the first and the last, as in "lz77-int to lz77-oip".
std::string describe_chains(const Experiment& experiment, const std::vector<Method>& chains);

}  // namespace stretto::host
