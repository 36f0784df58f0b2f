#include "reader/midi/piece.hpp"

#include <algorithm>

#include "reader/common/score/policy.hpp"
#include "reader/midi/bars.hpp"
#include "reader/midi/clock.hpp"

namespace stretto::smf {
namespace {

// No time passes max_time, so both fit in one number.
constexpr auto start_then_key = [](const Note& note) {
  return static_cast<std::uint64_t>(note.start) << 7U | note.key;
};

void sort_chords(std::span<Note> notes) {
  for (auto chord = notes.begin(); chord != notes.end();) {
    auto end = chord + 1;
    bool is_sorted = true;
    for (; end != notes.end() && end->start == chord->start; ++end) {
      is_sorted &= end[-1].key <= end->key;
    }
    if (!is_sorted) std::ranges::sort(chord, end, {}, &Note::key);
    chord = end;
  }
}

}  // namespace

// By start and key. Each track is nearly so already, which leaves them to be merged.
std::span<Note> PieceBuilder::in_order(std::span<const Track> tracks) {
  bounds_.assign(1, 0);
  for (const Track& track : tracks) {
    sort_chords(track.notes);
    if (!track.notes.empty()) bounds_.push_back(bounds_.back() + track.notes.size());
  }
  if (bounds_.back() == 0) return {};
  std::span<Note> notes(tracks.front().notes.data(), bounds_.back());
  const std::size_t runs = bounds_.size() - 1;
  if (runs > 1 && merged_.size() < notes.size()) merged_.resize(notes.size());
  std::span<Note> spare = merged_;
  for (std::size_t width = 1; width < runs; width *= 2) {
    const auto start_of = [&](std::size_t run) {
      return notes.data() + bounds_[std::min(run, runs)];
    };
    for (std::size_t run = 0; run < runs; run += 2 * width) {
      std::ranges::merge(start_of(run), start_of(run + width), start_of(run + width),
                         start_of(run + 2 * width), &spare[bounds_[run]], {}, start_then_key,
                         start_then_key);
    }
    std::swap(notes, spare);
  }
  return notes.first(bounds_.back());
}

// It goes by the file's own times, so that it does not depend on the grid. Drums get no vote.
void PieceBuilder::spell(std::span<const Note> notes) {
  // Until they are filled, these columns lend their room to the pitched notes.
  const std::span<std::int64_t> starts = piece_["onset"];
  const std::span<std::int64_t> keys = piece_["midi"];
  const std::span<std::int64_t> pitches = piece_["pitch"];
  std::size_t pitched = 0;
  for (const Note& note : notes) {
    if (note.is_percussion) continue;
    starts[pitched] = note.start;
    keys[pitched++] = note.key;
  }
  speller_.spell(starts.first(pitched), keys.first(pitched), pitches.first(pitched));
  for (std::size_t row = notes.size(); row > pitched; --row) {
    const Note& note = notes[row - 1];
    pitches[row - 1] =
        note.is_percussion ? spelling::white_key_below(note.key) : pitches[--pitched];
  }
}

Table& PieceBuilder::build(std::span<Track> tracks, std::int64_t division, Voicing voicing,
                           std::int64_t ticks_per_quarter) {
  score::Counts counts;
  assign_voices(tracks, voicing);
  std::span<Note> notes = in_order(tracks);
  if (!voicing.keep_percussion) {
    const std::size_t drums = std::ranges::remove(notes, true, &Note::is_percussion).size();
    counts.add("left_out.percussion", static_cast<std::int64_t>(drums));
    notes = notes.first(notes.size() - drums);
  }

  piece_.ticks_per_quarter = ticks_per_quarter;
  piece_.properties.clear();
  piece_.bars.clear();
  piece_.remove("beat");
  piece_.remove("bar");
  piece_.resize(notes.size());
  const std::span<std::int64_t> onsets = piece_.add("onset");
  const std::span<std::int64_t> durations = piece_.add("duration");
  piece_.add("pitch");
  const std::span<std::int64_t> keys = piece_.add("midi");
  const std::span<std::int64_t> voices = piece_.add("voice");
  spell(notes);

  const Clock clock(division, ticks_per_quarter);
  std::int64_t rounded_onsets = 0;
  std::int64_t rounded_durations = 0;
  for (std::size_t row = 0; row < notes.size(); ++row) {
    const Note& note = notes[row];
    const auto onset = clock(note.start);
    const auto duration = clock(note.end - note.start);
    onsets[row] = onset.ticks;
    durations[row] = duration.ticks;
    keys[row] = note.key;
    voices[row] = note.voice;
    rounded_onsets += onset.exact ? 0 : 1;
    rounded_durations += duration.exact ? 0 : 1;
  }
  counts.add("adjusted.rounded_onsets", rounded_onsets);
  counts.add("adjusted.rounded_durations", rounded_durations);

  signatures_.clear();
  for (const Track& track : tracks) {
    signatures_.insert(signatures_.end(), track.time_signatures.begin(),
                       track.time_signatures.end());
    counts.add("adjusted.unended_notes", track.unended_notes);
    counts.add("left_out.bad_time_signatures", track.bad_time_signatures);
    counts.add("left_out.bytes_after_end_of_track", track.bytes_after_end);
  }
  add_bars(signatures_, notes, division, piece_);
  counts.write_to(piece_);
  return piece_;
}

}  // namespace stretto::smf
