#pragma once

#include <stretto/plugin.hpp>

#include "compressor/edit/model.hpp"

namespace stretto::edit {

// A note costs what it adds to the code of the notes before it, and the last also pays for the end,
// so the costs sum to C(second given first). A note that is more likely a copy than not has a
// source: the note that it most likely copies.
void explain_notes(const Model& model, const Melody& first, const Melody& second,
                   std::size_t shifts_tried, Host host, std::span<RowCost> rows);

}  // namespace stretto::edit
