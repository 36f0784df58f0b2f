#include "track.hpp"

#include <algorithm>
#include <numeric>

#include "bits.hpp"

namespace stretto::themes {
namespace {

// An ostinato has thousands of like places. Looking at no more than these keeps the work linear.
constexpr Index most_alike = 512;

}  // namespace

Track::Track(const Score& score, Texture texture) : score_(score), texture_(texture) {
  if (texture == Texture::melody) {
    for (const Line& line : score.lines) {
      line_starts_.push_back(size());
      anchors_.insert(anchors_.end(), line.begin(), line.end());
    }
  } else {
    for (const Slice& slice : score.slices) anchors_.push_back(slice.end - 1);
  }
  for (Index position = 0; position < size(); ++position) {
    if (position + 1 == bounds(position).end) {
      // Ends are even and steps odd, so that no repeat runs past the end of a line.
      steps_.push_back(mixed(2, position) & ~std::uint64_t{1});
      continue;
    }
    const Note& from = score.notes[anchor(position)];
    std::uint64_t step = mixed(1, score.notes[anchor(position + 1)].onset - from.onset);
    const Range next = notes_at(position + 1);
    step = mixed(mixed(step, score.notes[next.begin].pitch - from.pitch),
                 score.notes[next.end - 1].pitch - from.pitch);
    steps_.push_back(step | 1U);
  }
  sort_suffixes();
  measure_common_steps();
}

Index Track::position_of(Index note) const {
  const Note& found = score_.notes[note];
  return texture_ == Texture::melody ? line_starts_[found.line] + found.place : found.slice;
}

Range Track::notes_at(Index position) const {
  const Index top = anchor(position);
  return {texture_ == Texture::melody ? top : score_.slices[position].begin, top + 1};
}

std::vector<double> Track::running_sums(std::span<const double> values, Range range) const {
  std::vector<double> sums(range.size() + 1);
  for (Index i = 0; i < range.size(); ++i) {
    const Range notes = notes_at(range.begin + i);
    sums[i + 1] =
        std::accumulate(values.begin() + notes.begin, values.begin() + notes.end, sums[i]);
  }
  return sums;
}

Range Track::bounds(Index position) const {
  if (texture_ == Texture::section) return {0, size()};
  const Index line = score_.notes[anchor(position)].line;
  return {line_starts_[line], line_starts_[line] + static_cast<Index>(score_.lines[line].size())};
}

// By prefix doubling, which sorts again only the groups that are still tied.
void Track::sort_suffixes() {
  suffixes_.resize(size());
  ranks_.resize(size());
  std::iota(suffixes_.begin(), suffixes_.end(), 0);
  std::vector<std::uint64_t> keys = steps_;
  std::vector<Range> tied{{0, size()}};
  for (Index depth = 1; !tied.empty(); depth *= 2) {
    std::vector<Range> still_tied;
    for (const Range group : tied) {
      std::ranges::sort(std::span(suffixes_).subspan(group.begin, group.size()), {},
                        [&](Index suffix) { return keys[suffix]; });
      for (Index begin = group.begin, end = begin; begin < group.end; begin = end) {
        for (; end < group.end && keys[suffixes_[end]] == keys[suffixes_[begin]]; ++end) {
          ranks_[suffixes_[end]] = begin;
        }
        if (end - begin > 1) still_tied.push_back({begin, end});
      }
    }
    tied = std::move(still_tied);
    for (Index suffix = 0; suffix < size(); ++suffix) {
      keys[suffix] = suffix + depth < size() ? ranks_[suffix + depth] + 1 : 0;
    }
  }
}

// Kasai's algorithm.
void Track::measure_common_steps() {
  common_.assign(size() + 1, 0);
  Index length = 0;
  for (Index suffix = 0; suffix < size(); ++suffix) {
    if (ranks_[suffix] == 0) {
      length = 0;
      continue;
    }
    const Index other = suffixes_[ranks_[suffix] - 1];
    while (std::max(suffix, other) + length < size() &&
           steps_[suffix + length] == steps_[other + length]) {
      ++length;
    }
    common_[ranks_[suffix]] = length;
    if (length > 0) --length;
  }
}

std::vector<Repeat> Track::repeats() const {
  struct Open {
    Index steps;
    Index first_rank;
  };
  std::vector<Repeat> repeats;
  std::vector<Open> open{{0, 0}};
  for (Index rank = 1; rank <= size(); ++rank) {
    Index steps = common_[rank];
    if (steps > 0) {
      const auto [early, late] = std::minmax(suffixes_[rank - 1], suffixes_[rank]);
      steps = std::min(steps, late - early - 1);
    }
    Index first_rank = rank - 1;
    for (; open.back().steps > steps; open.pop_back()) {
      first_rank = open.back().first_rank;
      const auto starts =
          std::span(suffixes_).subspan(first_rank, std::min(rank - first_rank, most_alike));
      const auto differs_before = [&](Index start) {
        return start == 0 || starts[0] == 0 || steps_[start - 1] != steps_[starts[0] - 1];
      };
      if (open.back().steps >= seed_steps && std::ranges::any_of(starts, differs_before)) {
        repeats.push_back({open.back().steps + 1, starts});
      }
    }
    if (open.back().steps < steps) open.push_back({steps, first_rank});
  }
  return repeats;
}

std::span<const Index> Track::alike(Index position) const {
  Range ranks{ranks_[position], ranks_[position] + 1};
  while (ranks.size() < most_alike) {
    if (std::max(common_[ranks.begin], common_[ranks.end]) < seed_steps) break;
    if (common_[ranks.begin] >= common_[ranks.end]) {
      --ranks.begin;
    } else {
      ++ranks.end;
    }
  }
  return std::span(suffixes_).subspan(ranks.begin, ranks.size());
}

}  // namespace stretto::themes
