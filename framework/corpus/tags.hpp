// Labels and groups.
#pragma once

#include "corpus/corpus.hpp"

namespace stretto::host {

// Sets one member of each piece from the source. `noun` is "label" or "group". Returns the names in
// a table that match no piece, which it also warns of. Throws Failure if a piece gets two different
// tags, or none gets any.
std::vector<std::string> assign_tags(const TagSource& source, const std::string& noun,
                                     std::string Piece::*member, std::vector<Piece>& pieces);

}  // namespace stretto::host
