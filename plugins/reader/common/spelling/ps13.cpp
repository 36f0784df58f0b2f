#include "reader/common/spelling/ps13.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

namespace stretto::spelling {
namespace {

// The context of note j is the notes [j - notes_before, j + notes_after).
constexpr std::size_t notes_before = 10;
constexpr std::size_t notes_after = 42;

// Steps above the tonic of each semitone of the harmonic chromatic scale.
constexpr std::array<int, 12> scale_steps{0, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6, 6};
constexpr std::array<int, 12> initial_morph{0, 1, 1, 2, 2, 3, 4, 4, 5, 5, 6, 6};

// Semitones above A0, in parts so that no MIDI value can overflow.
struct ChromaticPitch {
  std::int64_t octave;
  int chroma;
};

ChromaticPitch chromatic_pitch(std::int64_t midi) {
  const int shifted = static_cast<int>(midi % 12) + 15;
  return {midi / 12 - 3 + shifted / 12, shifted % 12};
}

constexpr int steps_above(int tonic, int chroma) { return scale_steps[(chroma - tonic + 12) % 12]; }

// Any interval of the scale has one of two sizes in steps, so a note has just two morphs to choose
// from. Its tally is the lead of the higher morph over the lower, and one is kept for each chroma.
using Tallies = std::array<std::int8_t, 16>;
static_assert(notes_before + notes_after < 128);

struct Election {
  std::array<Tallies, 12> ballots;  // the votes of a context note of each chroma
  // For each chroma, the morphetic pitch of its lower and higher morph in the octave from A0.
  std::array<std::array<int, 2>, 12> candidates;
};

constexpr Election election_after(int first_chroma) {
  Election election{};
  for (int chroma = 0; chroma < 12; ++chroma) {
    std::array<int, 12> morphs{};
    for (int tonic = 0; tonic < 12; ++tonic) {
      const int tonic_morph = initial_morph[first_chroma] - steps_above(tonic, first_chroma) + 7;
      morphs[tonic] = (steps_above(tonic, chroma) + tonic_morph) % 7;
    }
    const auto [lower, higher] = std::ranges::minmax(morphs);
    for (int tonic = 0; tonic < 12; ++tonic) {
      election.ballots[tonic][chroma] = morphs[tonic] == higher ? 1 : -1;
    }
    // Whole octaves of chroma / 12 - morph / 7, to the nearest.
    const auto placed = [chroma](int morph) {
      return morph + 7 * ((7 * chroma - 12 * morph + 126) / 84 - 1);
    };
    election.candidates[chroma] = {placed(lower), placed(higher)};
  }
  return election;
}

constexpr std::array<Election, 12> elections = [] {
  std::array<Election, 12> all{};
  for (int chroma = 0; chroma < 12; ++chroma) all[chroma] = election_after(chroma);
  return all;
}();

void order_in_time(std::span<const std::int64_t> onsets, std::span<const std::int64_t> midi,
                   std::vector<std::size_t>& order) {
  order.resize(midi.size());
  std::iota(order.begin(), order.end(), 0);
  const auto before = [&](std::size_t a, std::size_t b) {
    return std::tie(onsets[a], midi[a], a) < std::tie(onsets[b], midi[b], b);
  };
  if (!std::ranges::is_sorted(order, before)) std::ranges::sort(order, before);
}

}  // namespace

void Ps13s1::spell(std::span<const std::int64_t> onsets, std::span<const std::int64_t> midi,
                   std::span<std::int64_t> morphetic) {
  if (midi.empty()) return;
  order_in_time(onsets, midi, order_);
  const std::size_t count = order_.size();
  chromas_.resize(count);
  for (std::size_t j = 0; j < count; ++j) {
    const ChromaticPitch pitch = chromatic_pitch(midi[order_[j]]);
    chromas_[j] = static_cast<std::uint8_t>(pitch.chroma);
    morphetic[order_[j]] = 7 * pitch.octave;
  }
  const Election& election = elections[chromas_[0]];
  Tallies tallies{};
  const auto count_votes = [&](std::size_t j, int sign) {
    const Tallies& ballot = election.ballots[chromas_[j]];
    for (std::size_t c = 0; c < tallies.size(); ++c) {
      tallies[c] = static_cast<std::int8_t>(tallies[c] + sign * ballot[c]);
    }
  };
  for (std::size_t j = 0; j < std::min(count, notes_after); ++j) count_votes(j, 1);
  for (std::size_t j = 0; j < count; ++j) {
    // The lower morph wins a tie.
    morphetic[order_[j]] += election.candidates[chromas_[j]][tallies[chromas_[j]] > 0 ? 1 : 0];
    if (j + notes_after < count) count_votes(j + notes_after, 1);
    if (j >= notes_before) count_votes(j - notes_before, -1);
  }
}

std::int64_t white_key_below(std::int64_t midi) {
  static constexpr std::array<int, 12> morphs{0, 0, 1, 2, 2, 3, 3, 4, 5, 5, 6, 6};
  const ChromaticPitch pitch = chromatic_pitch(midi);
  return 7 * pitch.octave + morphs[pitch.chroma];
}

}  // namespace stretto::spelling
