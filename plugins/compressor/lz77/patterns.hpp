// Patterns from a parse, after Louboutin and Meredith (2016, section 4.2).
#pragma once

#include <stretto/plugin.hpp>

#include "compressor/lz77/triples.hpp"

namespace stretto::symbols {

// Each match gives two occurrences. Matches form one pattern if their notes are equal up to
// translation, or number more than three and are so but for a first or last note. A pattern saves
// the cost of the points that it copies, less that of its pointers and lengths.
std::vector<Pattern> patterns_of(std::span<const Match> matches, const Text& text,
                                 const Triples& triples, const Input& input, const Table& notes,
                                 Host host);

}  // namespace stretto::symbols
