#pragma once

#include <cstdint>
#include <span>

#include "reader/common/score/score.hpp"
#include "reader/midi/smf.hpp"

namespace stretto::smf {

enum class Voices {
  automatic,  // as `channels`, but as `tracks` where the channels only stand for pitch classes
  tracks,
  channels,  // each channel of each track
};

// The score of tracks that play together, whose times count `division` to the quarter note.
score::Score score_of(std::span<const Track> tracks, std::int64_t division, Voices voices,
                      const score::Policy& policy);

}  // namespace stretto::smf
