#include <rapidcheck.h>

#include <array>
#include <cmath>
#include <numeric>

#include "support/catch.hpp"
#include "support/plugins.hpp"

namespace stretto::test {
namespace {

Column respelt(const Column& onsets, const Column& midi) {
  return column(viewed(table_of({{"onset", onsets}, {"midi", midi}}), {"respell"}), "pitch");
}

Column respelt(const Column& melody) {
  Column onsets(melody.size());
  std::iota(onsets.begin(), onsets.end(), 0);
  return respelt(onsets, melody);
}

// PS13s1 as it is defined, with a count of the votes for every note.
Column plain_ps13s1(const Column& melody) {
  constexpr std::array steps{0, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6, 6};
  constexpr std::array first_morph{0, 1, 1, 2, 2, 3, 4, 4, 5, 5, 6, 6};
  const auto mod = [](std::int64_t a, std::int64_t b) { return (a % b + b) % b; };
  const auto chroma = [&](std::int64_t j) { return mod(melody[j] - 21, 12); };
  Column pitches;
  for (std::int64_t j = 0; j < std::ssize(melody); ++j) {
    std::array<int, 7> votes{};
    for (auto k = std::max<std::int64_t>(j - 10, 0); k < std::min(j + 42, std::ssize(melody));
         ++k) {
      const int tonic_morph = first_morph[chroma(0)] - steps[mod(chroma(0) - chroma(k), 12)];
      ++votes[mod(steps[mod(chroma(j) - chroma(k), 12)] + tonic_morph, 7)];
    }
    const std::int64_t morph = std::ranges::max_element(votes) - votes.begin();
    const double octaves =
        static_cast<double>(melody[j] - 21) / 12 - static_cast<double>(morph) / 7;
    pitches.push_back(morph + 7 * std::lround(octaves));
  }
  return pitches;
}

TEST_CASE("PS13s1 spells a key by its neighbours") {
  // G sharp in A minor, and A flat in C minor.
  CHECK(respelt({69, 72, 76, 68, 69}) == Column{28, 30, 32, 27, 28});
  CHECK(respelt({60, 63, 67, 68, 67}) == Column{23, 25, 27, 28, 27});
}

TEST_CASE("PS13s1 puts B sharp in the octave of its letter") {
  CHECK(respelt({61, 60, 61, 64, 68}) == Column{23, 22, 23, 25, 27});
}

TEST_CASE("PS13s1 takes notes by onset and pitch, whatever their rows") {
  CHECK(respelt({3, 2, 0, 0, 0}, {69, 68, 76, 72, 69}) == Column{28, 27, 32, 30, 28});
}

TEST_CASE("PS13s1 takes no notes, and any numbers") {
  CHECK(respelt({}).empty());
  const Column extremes = respelt({INT64_MIN, INT64_MAX});
  CHECK(extremes[0] < INT64_MIN / 2);
  CHECK(extremes[1] > INT64_MAX / 2);
}

TEST_CASE("PS13s1's sliding tally equals a fresh count") {
  CHECK(rc::check([] {
    const auto melody = *rc::gen::scale(3, rc::gen::container<Column>(rc::gen::resize(
                                               100, rc::gen::inRange<std::int64_t>(-20, 128))));
    RC_ASSERT(respelt(melody) == plain_ps13s1(melody));
  }));
}

}  // namespace
}  // namespace stretto::test
