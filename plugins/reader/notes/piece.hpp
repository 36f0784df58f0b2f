#pragma once

#include <stretto/table.hpp>

#include "reader/notes/sheet.hpp"

namespace stretto::notes {

// Throws, naming the line, if a note lacks a value or its pitches disagree.
Table table_of(const Sheet& sheet, const SheetPiece& piece);

}  // namespace stretto::notes
