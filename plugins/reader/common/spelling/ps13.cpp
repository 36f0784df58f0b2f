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

// A tally holds the votes for each of the seven morphs, a byte each. ballots[tonic][chroma] is the
// vote of a context note of one chroma on a note of another.
using Tally = std::uint64_t;
using Ballots = std::array<std::array<Tally, 12>, 12>;
static_assert(notes_before + notes_after < 256);

constexpr Ballots ballots_for(int first_chroma) {
  Ballots ballots{};
  for (int tonic = 0; tonic < 12; ++tonic) {
    const int tonic_morph = initial_morph[first_chroma] - steps_above(tonic, first_chroma) + 7;
    for (int chroma = 0; chroma < 12; ++chroma) {
      ballots[tonic][chroma] = Tally{1} << (8 * ((steps_above(tonic, chroma) + tonic_morph) % 7));
    }
  }
  return ballots;
}

constexpr std::array<Ballots, 12> ballots_by_first_chroma = [] {
  std::array<Ballots, 12> all{};
  for (int chroma = 0; chroma < 12; ++chroma) all[chroma] = ballots_for(chroma);
  return all;
}();

// The lowest morph wins a tie.
int winner(Tally tally) {
  Tally best = 0;
  for (int morph = 0; morph < 7; ++morph) {
    best = std::max(best, ((tally >> (8 * morph)) & 0xFFU) * 8 + (7 - morph));
  }
  return 7 - static_cast<int>(best % 8);
}

// The octave of the morph that lies nearest the pitch.
std::int64_t morphetic_pitch(ChromaticPitch pitch, int morph) {
  const int octaves_up = (7 * pitch.chroma - 12 * morph + 126) / 84 - 1;
  return morph + 7 * (pitch.octave + octaves_up);
}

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
    chromas_[j] = static_cast<std::uint8_t>(chromatic_pitch(midi[order_[j]]).chroma);
  }
  const Ballots& ballots = ballots_by_first_chroma[chromas_[0]];

  // What the present context would say of a note of each chroma.
  std::array<Tally, 12> tallies{};
  const auto enter = [&](std::size_t j) {
    for (std::size_t c = 0; c < 12; ++c) tallies[c] += ballots[chromas_[j]][c];
  };
  const auto leave = [&](std::size_t j) {
    for (std::size_t c = 0; c < 12; ++c) tallies[c] -= ballots[chromas_[j]][c];
  };

  for (std::size_t j = 0; j < std::min(count, notes_after); ++j) enter(j);
  for (std::size_t j = 0; j < count; ++j) {
    morphetic[order_[j]] =
        morphetic_pitch(chromatic_pitch(midi[order_[j]]), winner(tallies[chromas_[j]]));
    if (j + notes_after < count) enter(j + notes_after);
    if (j >= notes_before) leave(j - notes_before);
  }
}

std::int64_t white_key_below(std::int64_t midi) {
  static constexpr std::array<int, 12> morphs{0, 0, 1, 2, 2, 3, 3, 4, 5, 5, 6, 6};
  const ChromaticPitch pitch = chromatic_pitch(midi);
  return 7 * pitch.octave + morphs[pitch.chroma];
}

}  // namespace stretto::spelling
