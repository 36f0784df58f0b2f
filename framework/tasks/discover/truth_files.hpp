#pragma once

#include <optional>
#include <string>
#include <vector>

#include "corpus/corpus.hpp"
#include "tasks/discover/point_patterns.hpp"

namespace stretto::host {

struct TruthFile {
  std::string path;
  Hash hash = 0;
};

struct CorpusTruth {
  std::vector<std::optional<Truth>> of_piece;
  std::vector<TruthFile> files;
  std::vector<std::string> warnings;  // all of them, each with its place where it has one
};

// Reads the files named, and the .txt and .ref files of the folders. A MIREX file is for the piece
// of its own name. Throws for bad syntax, two truths for one piece, and truth that fits no piece.
CorpusTruth load_truth(const DiscoverSpec& spec, const Corpus& corpus);

}  // namespace stretto::host
