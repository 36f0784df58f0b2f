// Note lists in Lisp: JKUPDD's, and OPND, which may also be bare words with a line for each note.
#pragma once

#include <stretto/reader.hpp>
#include <string_view>

#include "reader/notes/sheet.hpp"

namespace stretto::notes {

bool is_lisp(std::string_view text);
void read_lisp(std::string_view text, Grid grid, Host host, PieceSink& pieces);

}  // namespace stretto::notes
