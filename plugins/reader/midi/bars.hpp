#pragma once

#include <cstdint>
#include <span>
#include <stretto/table.hpp>

#include "reader/midi/smf.hpp"

namespace stretto::smf {

// Adds the bars, and the columns bar and beat, for the piece's notes in order of start. Each time
// signature starts a bar, and any music before the first is in free meter.
void add_bars(std::span<TimeSignature> signatures, std::span<const Note> notes,
              std::int64_t division, Table& piece);

}  // namespace stretto::smf
