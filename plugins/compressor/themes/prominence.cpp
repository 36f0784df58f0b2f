#include "prominence.hpp"

#include <algorithm>
#include <map>

namespace stretto::themes {
namespace {

// In quarter notes. What is shorter than a phrase counts in proportion.
constexpr double melody_phrase = 6;
constexpr double section_phrase = 8;

constexpr double opening_weight = 2;
constexpr double other_texture_weight = 0.4;
constexpr double single_entry_weight = 0.5;

double ratio(auto part, auto whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

std::int64_t span_of(const Score& score, const Theme& theme) {
  return score.notes[theme.prototype.back()].onset - score.notes[theme.prototype.front()].onset;
}

// Where each statement starts, in order.
std::vector<std::int64_t> starts_of(const Score& score, const Theme& theme) {
  std::vector<std::int64_t> starts{score.notes[theme.prototype.front()].onset};
  for (const Entry& entry : theme.entries) starts.push_back(starts.front() + entry.shift);
  std::ranges::sort(starts);
  return starts;
}

// The share of entries that are not the next step of a sequence in the same line.
double independence(const Score& score, const Theme& theme) {
  std::vector<std::pair<Index, std::int64_t>> places{{score.notes[theme.prototype[0]].line, 0}};
  for (const Entry& entry : theme.entries) places.emplace_back(entry.line, entry.shift);
  std::ranges::sort(places);
  std::size_t apart = 0;
  for (std::size_t i = 1; i < places.size(); ++i) {
    const std::int64_t wait = places[i].second - places[i - 1].second;
    if (places[i].first != places[i - 1].first || 2 * wait >= 3 * span_of(score, theme)) ++apart;
  }
  return ratio(apart, theme.entries.size());
}

// The share of entries that sound against the leading melody in one fixed way, as a
// countersubject's do.
double companionship(const Score& score, const Theme& theme, const Theme& leader) {
  const std::vector<std::int64_t> leads = starts_of(score, leader);
  std::map<std::int64_t, std::size_t> by_offset;
  std::size_t most = 1;
  for (const std::int64_t start : starts_of(score, theme)) {
    const std::int64_t middle = start + span_of(score, theme) / 2;
    auto lead = std::ranges::upper_bound(leads, middle - span_of(score, leader));
    for (; lead != leads.end() && *lead < middle; ++lead) {
      most = std::max(most, ++by_offset[start - *lead]);
    }
  }
  return ratio(most - 1, theme.entries.size());
}

}  // namespace

double earliness(const Score& score, std::int64_t onset) {
  // A theme's first notes are the ones that vary, so its repeats may start just after them.
  const Slice& opening = score.slices[std::min<std::size_t>(2, score.slices.size() - 1)];
  if (onset <= opening.onset) return opening_weight;
  return 1 / (1 + ratio(onset, score.slices.back().onset));
}

double prominence(const Score& score, const Theme& theme, std::span<const Theme> chosen) {
  const bool is_melody = theme.texture == Texture::melody;
  const double quarters = ratio(span_of(score, theme), score.quarter);
  double weight = std::min(1.0, quarters / (is_melody ? melody_phrase : section_phrase));
  // The best theme tells whether the piece is made of lines or of blocks.
  if (!chosen.empty() && chosen[0].texture != theme.texture) weight *= other_texture_weight;
  if (!is_melody) return weight;
  if (!chosen.empty() && chosen[0].texture == Texture::melody) {
    weight *= 1 + companionship(score, theme, chosen[0]);
  }
  if (theme.entries.size() == 1) weight *= single_entry_weight;
  return weight * independence(score, theme) * earliness(score, starts_of(score, theme).front());
}

}  // namespace stretto::themes
