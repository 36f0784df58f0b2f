#include "reader/midi/piece.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

#include "reader/common/spelling/ps13.hpp"

namespace stretto::smf {
namespace {

using score::Fraction;

constexpr std::size_t percussion_channel = 9;

// A bit for each pitch class that each channel plays.
using PitchClasses = std::array<std::uint16_t, 16>;

PitchClasses pitch_classes_of(const Track& track) {
  PitchClasses classes{};
  for (const Note& note : track.notes) classes[note.channel] |= 1U << (note.key % 12);
  return classes;
}

// A file in a historical temperament gives each pitch class a channel, which pitch bend then tunes.
bool channels_are_pitch_classes(const PitchClasses& channels) {
  unsigned taken = 0;
  for (const unsigned classes : channels) {
    if (std::popcount(classes) > 1 || (taken & classes) != 0) return false;
    taken |= classes;
  }
  return std::popcount(taken) >= 5;
}

struct VoicedNote {
  std::int64_t start;
  std::int64_t end;
  std::int32_t voice;
  std::uint8_t key;
  bool is_percussion;
};

bool sounds_before(const VoicedNote& a, const VoicedNote& b) {
  return a.start != b.start ? a.start < b.start : a.key < b.key;
}

// Appends the track's notes in order of start and key, and returns how many voices they take.
std::int32_t append_track(const Track& track, std::int32_t first_voice, Voices voices,
                          const score::Policy& policy, std::vector<VoicedNote>& notes) {
  const PitchClasses classes = pitch_classes_of(track);
  const bool is_tuned = voices == Voices::automatic && channels_are_pitch_classes(classes);
  const bool is_one_voice = is_tuned || voices == Voices::tracks;
  const auto is_percussion = [&](std::size_t channel) {
    return channel == percussion_channel && !is_tuned;
  };
  std::array<std::int32_t, 16> voice_of{};
  std::int32_t count = 0;
  for (std::size_t channel = 0; channel < classes.size(); ++channel) {
    if (classes[channel] == 0 || (is_percussion(channel) && !policy.keep_percussion)) continue;
    count = is_one_voice ? 1 : count + 1;
    voice_of[channel] = first_voice + count - 1;
  }

  const auto first = std::ssize(notes);
  for (const Note& note : track.notes) {
    const VoicedNote voiced{note.start, note.end, voice_of[note.channel], note.key,
                            is_percussion(note.channel)};
    notes.push_back(voiced);
  }
  for (auto chord = notes.begin() + first; chord != notes.end();) {
    const auto end = std::find_if(
        chord, notes.end(), [&](const VoicedNote& note) { return note.start != chord->start; });
    std::sort(chord, end, [](const VoicedNote& a, const VoicedNote& b) {
      return std::tie(a.key, a.voice, a.end) < std::tie(b.key, b.voice, b.end);
    });
    chord = end;
  }
  return count;
}

std::vector<VoicedNote> voiced_notes(std::span<const Track> tracks, Voices voices,
                                     const score::Policy& policy) {
  std::size_t total = 0;
  for (const Track& track : tracks) total += track.notes.size();
  std::vector<VoicedNote> notes;
  notes.reserve(total);
  std::vector<std::ptrdiff_t> bounds{0};
  std::int32_t voice_count = 0;
  for (const Track& track : tracks) {
    if (track.notes.empty()) continue;
    voice_count += append_track(track, voice_count, voices, policy, notes);
    score::check_limit(static_cast<std::size_t>(voice_count), score::max_voices, "voices");
    bounds.push_back(std::ssize(notes));
  }
  const std::size_t runs = bounds.size() - 1;
  const auto start_of = [&](std::size_t run) {
    return notes.begin() + bounds[std::min(run, runs)];
  };
  for (std::size_t width = 1; width < runs; width *= 2) {
    for (std::size_t run = 0; run + width < runs; run += 2 * width) {
      std::inplace_merge(start_of(run), start_of(run + width), start_of(run + 2 * width),
                         [](const auto& a, const auto& b) { return sounds_before(a, b); });
    }
  }
  return notes;
}

// Spelling goes by the file's own times, so that it does not depend on the grid. Drums get no vote.
void add_notes(std::span<const VoicedNote> notes, std::int64_t division, score::Score& score) {
  std::vector<std::int64_t> starts;
  std::vector<std::int64_t> keys;
  starts.reserve(notes.size());
  keys.reserve(notes.size());
  for (const VoicedNote& note : notes) {
    if (note.is_percussion) continue;
    starts.push_back(note.start);
    keys.push_back(note.key);
  }
  std::vector<std::int64_t> spelt(keys.size());
  spelling::Ps13s1().spell(starts, keys, spelt);

  score.notes.reserve(notes.size());
  auto next_spelt = spelt.begin();
  std::int64_t end = 0;
  for (const VoicedNote& note : notes) {
    const auto morphetic = note.is_percussion ? spelling::white_key_below(note.key) : *next_spelt++;
    score.notes.push_back({.onset = {note.start, division},
                           .duration = {note.end - note.start, division},
                           .pitch = {static_cast<std::int32_t>(morphetic), note.key},
                           .voice = note.voice,
                           .is_percussion = note.is_percussion});
    end = std::max(end, note.end);
  }
  score.end = {end, division};
}

// Each time signature starts a bar. Any music before the first is in free meter.
void add_barlines(std::span<const Track> tracks, std::int64_t division, score::Score& score) {
  std::vector<TimeSignature> signatures;
  for (const Track& track : tracks) {
    signatures.insert(signatures.end(), track.time_signatures.begin(), track.time_signatures.end());
  }
  if (signatures.empty() || score.notes.empty()) return;
  std::ranges::stable_sort(signatures, {}, &TimeSignature::time);
  // A note of no length at the very end still lies in a bar.
  score.end = std::max(score.end, score.notes.back().onset + Fraction(1, division));
  score.barline_at(0);
  for (std::size_t i = 0; i < signatures.size(); ++i) {
    const score::Meter meter = score::meter_of(signatures[i].beats, signatures[i].beat_unit);
    const Fraction from(signatures[i].time, division);
    const Fraction to = i + 1 < signatures.size()
                            ? std::min(score.end, Fraction(signatures[i + 1].time, division))
                            : score.end;
    if (from >= to) continue;
    const Fraction length = meter.bar_length();
    score::check_limit(static_cast<std::size_t>(((to - from) / length).in_ticks(1).ticks),
                       score::max_bars, "bars");
    for (Fraction onset = from; onset < to; onset += length) score.barline_at(onset).meter = meter;
  }
}

}  // namespace

score::Score score_of(std::span<const Track> tracks, std::int64_t division, Voices voices,
                      const score::Policy& policy) {
  score::Score score;
  add_notes(voiced_notes(tracks, voices, policy), division, score);
  add_barlines(tracks, division, score);
  for (const Track& track : tracks) {
    score.counts.add("adjusted.unended_notes", track.unended_notes);
    score.counts.add("left_out.bad_time_signatures", track.bad_time_signatures);
    score.counts.add("left_out.bytes_after_end_of_track", track.bytes_after_end);
  }
  return score;
}

}  // namespace stretto::smf
