#include "reader/midi/voices.hpp"

#include <array>
#include <bit>

#include "reader/common/score/limits.hpp"

namespace stretto::smf {
namespace {

constexpr std::size_t percussion_channel = 9;

// A bit for each pitch class that each channel plays.
using PitchClasses = std::array<unsigned, 16>;

// A file in a historical temperament gives each pitch class a channel, which pitch bend then tunes.
bool channels_are_pitch_classes(const PitchClasses& channels) {
  unsigned taken = 0;
  for (const unsigned classes : channels) {
    if ((classes & (classes - 1)) != 0 || (taken & classes) != 0) return false;
    taken |= classes;
  }
  return std::popcount(taken) >= 5;
}

// Gives the number of voices that the track takes.
std::int32_t assign_track(std::span<Note> notes, std::int32_t first_voice, Voicing voicing) {
  PitchClasses classes{};
  for (const Note& note : notes) classes[note.channel] |= 1U << (note.key % 12U);
  const bool is_tuned = voicing.voices == Voices::automatic && channels_are_pitch_classes(classes);
  const bool is_one_voice = is_tuned || voicing.voices == Voices::tracks;
  const auto is_percussion = [is_tuned](std::size_t channel) {
    return channel == percussion_channel && !is_tuned;
  };
  std::array<std::int32_t, 16> voice_of{};
  std::int32_t count = 0;
  for (std::size_t channel = 0; channel < classes.size(); ++channel) {
    if (classes[channel] == 0 || (is_percussion(channel) && !voicing.keep_percussion)) continue;
    count = is_one_voice ? 1 : count + 1;
    voice_of[channel] = first_voice + count - 1;
  }
  for (Note& note : notes) {
    note.voice = voice_of[note.channel];
    note.is_percussion = is_percussion(note.channel);
  }
  return count;
}

}  // namespace

void assign_voices(std::span<Track> tracks, Voicing voicing) {
  std::int32_t count = 0;
  for (const Track& track : tracks) {
    if (!track.notes.empty()) count += assign_track(track.notes, count, voicing);
  }
  score::check_limit(static_cast<std::size_t>(count), score::max_voices, "voices");
}

}  // namespace stretto::smf
