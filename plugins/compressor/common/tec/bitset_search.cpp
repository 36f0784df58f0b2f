#include "bitset_search.hpp"

#include <array>
#include <bit>
#include <numeric>

// Compiled once for each instruction set, above all for its ways of counting and finding bits.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compressor/common/tec/bitset_search.cpp"
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL)
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace stretto::tec::HWY_NAMESPACE {

// Nothing here branches on the bits, which no processor could predict.
template <std::size_t words>
struct Bits {
  std::array<std::uint64_t, words> word;

  HWY_INLINE Bits operator&(Bits other) const {
    for (std::size_t i = 0; i < words; ++i) other.word[i] &= word[i];
    return other;
  }

  HWY_INLINE std::size_t count() const {
    std::size_t total = 0;
    for (const std::uint64_t bits : word) total += std::popcount(bits);
    return total;
  }

  HWY_INLINE std::size_t first() const {
    std::size_t zeros = 0;
    for (std::size_t i = words; i-- > 0;) {
      const std::size_t here = std::countr_zero(word[i]);
      zeros = here + (zeros & -(here >> 6));
    }
    return zeros;
  }

  HWY_INLINE std::size_t last() const {
    std::size_t zeros = 0;
    for (const std::uint64_t bits : word) {
      const std::size_t here = std::countl_zero(bits);
      zeros = here + (zeros & -(here >> 6));
    }
    return 64 * words - 1 - zeros;
  }

  HWY_INLINE std::size_t take_first() {
    const std::size_t taken = first();
    std::uint64_t borrow = 1;
    for (std::uint64_t& bits : word) {
      const std::uint64_t less = bits - borrow;
      borrow &= bits == 0 ? 1 : 0;
      bits &= less;
    }
    return taken;
  }
};

template <std::size_t words>
class Round {
 public:
  explicit Round(BitsetSearch::State& state) : state_(state), size_(state.members.size()) {}

  void run(Contest& contest) {
    const bool is_first = !state_.is_built;
    if (is_first) build();
    if (!is_first && removes_points()) remove_covered();
    if (is_first || removes_points()) bound_candidates();

    // Trying the most promising first raises the bar for the rest.
    const std::span<Level> levels = std::span(state_.levels).first(state_.candidate_count);
    Level highest = 0;
    for (const Level level : levels) highest = std::max(highest, level);
    const std::size_t favourite = std::ranges::find(levels, highest) - levels.begin();
    if (favourite < levels.size()) examine(favourite, contest);
    Level bar = level_of(contest.bar());
    for (std::size_t i = 0; i < levels.size(); ++i) {
      if (levels[i] < bar || i == favourite) continue;
      examine(i, contest);
      bar = level_of(contest.bar());
    }
  }

 private:
  using Set = Bits<words>;

  bool removes_points() const { return state_.algorithm == Algorithm::cosiatec; }
  std::uint32_t* numbers_from(std::size_t member) const {
    return &state_.number_of_pair[member * size_];
  }
  HWY_INLINE Set mtp(std::size_t vector) const {
    Set set;
    for (std::size_t i = 0; i < words; ++i) set.word[i] = state_.mtps[vector * words + i];
    return set;
  }
  Set in_play() const { return mtp(0); }

  void build() {
    const std::span<const Point> members = state_.members;
    state_.numbers.reset(*state_.points, size_ * (size_ - 1) / 2);
    for (std::size_t i = 0; i < size_; ++i) {
      state_.numbers.add(members[i], members.subspan(i + 1), numbers_from(i) + i + 1);
    }
    const std::uint32_t vectors = state_.numbers.count();
    state_.mtps.assign((vectors + 1) * words, 0);
    for (std::size_t i = 0; i < size_; ++i) {
      std::uint64_t* word = &state_.mtps[i / 64];
      const std::uint64_t bit = std::uint64_t{1} << (i % 64);
      *word |= bit;
      for (const std::uint32_t vector : std::span(numbers_from(i), size_).subspan(i + 1)) {
        word[vector * words] |= bit;
      }
    }
    std::iota(state_.candidates.begin(), state_.candidates.begin() + vectors, 1);
    state_.candidate_count = vectors;
    state_.is_built = true;
  }

  // A point leaves each MTP that took it to a covered point. The covered ones are masked on use.
  void remove_covered() {
    std::array<std::uint8_t, 64 * words> removed;
    std::array<std::uint8_t, 64 * words> kept;
    std::array<std::uint8_t, 64 * words> removed_before;
    std::size_t removed_count = 0;
    std::size_t kept_count = 0;
    for (std::size_t w = 0; w < words; ++w) {
      for (std::uint64_t bits = state_.mtps[w]; bits != 0; bits &= bits - 1) {
        const auto member = static_cast<std::uint8_t>(64 * w + std::countr_zero(bits));
        const std::size_t stays = state_.progress->is_uncovered[state_.members[member]];
        removed[removed_count] = kept[kept_count] = member;
        removed_before[kept_count] = static_cast<std::uint8_t>(removed_count);
        kept_count += stays;
        removed_count += 1 - stays;
      }
    }
    std::fill_n(state_.mtps.begin(), words, 0);
    for (std::size_t k = 0; k < kept_count; ++k) {
      std::uint64_t* word = &state_.mtps[kept[k] / 64];
      const std::uint64_t bit = std::uint64_t{1} << (kept[k] % 64);
      *word |= bit;
      const std::uint32_t* numbers = numbers_from(kept[k]);
      for (std::size_t r = removed_before[k]; r < removed_count; ++r) {
        word[numbers[removed[r]] * words] &= ~bit;
      }
    }
  }

  // An MTP has no more translators than three of its points have.
  void bound_candidates() {
    const Set members = in_play();
    const std::size_t least_size = state_.least_size;
    std::uint32_t* candidates = state_.candidates.data();
    std::size_t count = 0;
    for (const std::uint32_t vector : std::span(candidates, state_.candidate_count)) {
      candidates[count] = vector;
      count += (mtp(vector) & members).count() >= least_size ? 1 : 0;
    }
    state_.candidate_count = count;

    for (std::size_t i = 0; i < count; ++i) {
      Set pattern = mtp(candidates[i]) & members;
      const std::size_t size = pattern.count();
      const std::size_t last = pattern.last();
      const std::uint32_t* numbers = numbers_from(pattern.take_first());
      const Set anchors = members & mtp(numbers[last]) & mtp(numbers[pattern.first()]);
      state_.levels[i] = level_of(best_ratio(size, anchors.count()));
    }
  }

  void list(Set set, std::vector<Point>& points) const {
    points.resize(set.count());
    for (Point& point : points) point = state_.members[set.take_first()];
  }

  void examine(std::size_t candidate, Contest& contest) {
    const Set pattern = mtp(state_.candidates[candidate]) & in_play();
    const std::size_t size = pattern.count();
    Set rest = pattern;
    const std::uint32_t* numbers = numbers_from(rest.take_first());
    Set anchors = in_play();
    for (std::size_t i = 1; i < size; ++i) anchors = anchors & mtp(numbers[rest.take_first()]);
    const Ratio bound = best_ratio(size, anchors.count());
    state_.levels[candidate] = level_of(bound);
    if (bound < contest.bar()) return;

    list(pattern, state_.pattern);
    list(anchors, state_.anchors);
    const std::uint32_t stamp = ++state_.stamp;
    std::size_t covered = 0;
    std::size_t newly_covered = 0;
    for (const Point anchor : state_.anchors) {
      for (const Point point : state_.pattern) {
        const Point image = state_.points->image(point, {state_.pattern.front(), anchor});
        const std::size_t is_unseen = state_.stamps[image] != stamp ? 1 : 0;
        state_.stamps[image] = stamp;
        covered += is_unseen;
        newly_covered += is_unseen & state_.progress->is_uncovered[image];
      }
    }
    const Ratio ratio{covered, bound.length};
    state_.levels[candidate] = newly_covered > ratio.length ? level_of(ratio) : 0;
    if (newly_covered > ratio.length && ratio >= contest.bar()) {
      contest.enter(state_.pattern, state_.anchors, covered);
    }
  }

  BitsetSearch::State& state_;
  const std::size_t size_;
};

void run_bitset_round(BitsetSearch::State& state, Contest& contest) {
  static_assert(BitsetSearch::capacity == 4 * 64);
  const std::size_t size = state.members.size();
  if (size <= 64) return Round<1>(state).run(contest);
  if (size <= 128) return Round<2>(state).run(contest);
  if (size <= 192) return Round<3>(state).run(contest);
  Round<4>(state).run(contest);
}

}  // namespace stretto::tec::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace stretto::tec {

HWY_EXPORT(run_bitset_round);

void BitsetSearch::start(const PointSet& points, const Progress& progress, Algorithm algorithm) {
  state_.points = &points;
  state_.progress = &progress;
  state_.algorithm = algorithm;
  state_.members.clear();
  state_.stamps.assign(points.size(), 0);
  state_.stamp = 0;
}

void BitsetSearch::run_round(Contest& contest) {
  if (state_.members.empty()) choose_members(3);
  HWY_DYNAMIC_DISPATCH(run_bitset_round)(state_, contest);
  if (state_.least_size > 2 && contest.bar() <= parallelogram_ratio) {
    choose_members(2);
    HWY_DYNAMIC_DISPATCH(run_bitset_round)(state_, contest);
  }
}

void BitsetSearch::choose_members(std::size_t least_size) {
  if (state_.members.empty() || state_.algorithm == Algorithm::cosiatec) {
    state_.members = state_.progress->uncovered;
  }
  state_.least_size = least_size;
  state_.is_built = false;
  const std::size_t cells = state_.members.size() * state_.members.size();
  if (state_.number_of_pair.size() < cells) {
    state_.number_of_pair.resize(cells);
    state_.candidates.resize(cells / 2);
    state_.levels.resize(cells / 2);
  }
}

}  // namespace stretto::tec
#endif
