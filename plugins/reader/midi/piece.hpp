#pragma once

#include <cstdint>
#include <span>
#include <stretto/table.hpp>
#include <vector>

#include "reader/common/spelling/ps13.hpp"
#include "reader/midi/voices.hpp"

namespace stretto::smf {

// MIDI has no ties or repeats, and its times are whole numbers, so it fills a table directly and
// not through a Score. The buffers are kept from piece to piece.
class PieceBuilder {
 public:
  // The table of tracks that play together, whose times count `division` to the quarter note. It
  // lasts until the next call. The tracks' notes are used up.
  Table& build(std::span<Track> tracks, std::int64_t division, Voicing voicing,
               std::int64_t ticks_per_quarter);

 private:
  std::span<Note> in_order(std::span<const Track> tracks);
  void spell(std::span<const Note> notes);

  Table piece_;
  std::vector<Note> merged_;
  std::vector<std::size_t> bounds_;
  std::vector<TimeSignature> signatures_;
  spelling::Ps13s1 speller_;
};

}  // namespace stretto::smf
