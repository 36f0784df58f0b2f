#pragma once

#include "corpus/corpus.hpp"

namespace stretto::host {

// The piece's own id if it has one. Otherwise its file's stem, followed, where the file holds
// several and `number` is not 0, by its id there or that number.
std::string id_in_file(const Table& piece, const std::string& stem, std::size_t number);

// Tells equal ids apart by their folders, then by their files' endings, and last by a number.
void make_ids_unique(std::vector<Piece>& pieces);

}  // namespace stretto::host
