// From files to pieces, through the reader plugins.
#pragma once

#include "corpus/corpus.hpp"

namespace stretto::host {

enum class EmptyPieces { bad, allowed };

// At least one piece, each with its own id, in natural order. What is left out is recorded in
// `record`. Throws Failure with every bad file, unless the spec says to skip them.
std::vector<Piece> read_pieces(const std::vector<PathSpec>& paths, const CorpusSpec& spec,
                               EmptyPieces empty, Corpus& record);

}  // namespace stretto::host
