#include "refine.hpp"

#include <algorithm>

namespace stretto::themes {
namespace {

constexpr Index least_margin = 12;
constexpr Index shortest_theme = 5;
constexpr int most_passes = 2;

// An entry explains at least this share of the prototype's cost, after paying for its edits.
constexpr double least_fit = 0.4;

// In placements. The excess stands for the break that an entry makes in its line.
constexpr double entry_price = 1.5;

constexpr double least_gain_by_parting = 1.05;

// The alignments of one window, from which a theme is cut.
class Overlay {
 public:
  Overlay(const Evidence& evidence, const Track& track, Range core)
      : evidence_(evidence), track_(track) {
    const Range bounds = track.bounds(core.begin);
    const Index margin = std::max(least_margin, core.size());
    window_ = {core.begin - std::min(margin, core.begin - bounds.begin),
               std::min(core.end + margin, bounds.end)};
    alignments_ = alignments_of(evidence, track, core, window_);
    costs_ = track.running_sums(evidence.cost, window_);
    rank(core);
  }

  // Moves each end in turn to its best place.
  Range best_range(Range range) {
    for (int pass = 0; pass < most_passes; ++pass) {
      double best = worth(range);
      const auto offer = [&](Range other) {
        const double value = worth(other);
        if (value <= best) return;
        best = value;
        range = other;
      };
      const Range before = range;
      for (Index end = range.begin + shortest_theme; end <= window_.end; ++end) {
        offer({range.begin, end});
      }
      for (Index begin = window_.begin; begin + shortest_theme <= range.end; ++begin) {
        offer({begin, range.end});
      }
      if (range == before) break;
      rank(range);
    }
    return range;
  }

  // A theme that is often, but not always, followed by another saves less than the two apart.
  Range best_part(Range range) {
    for (int pass = 0; pass < most_passes; ++pass) {
      Range part = range;
      double best = worth(range) * least_gain_by_parting;
      for (Index cut = range.begin + shortest_theme; cut + shortest_theme <= range.end; ++cut) {
        const double head = worth({range.begin, cut});
        const double tail = worth({cut, range.end});
        if (head + tail <= best) continue;
        best = head + tail;
        part = head >= tail ? Range{range.begin, cut} : Range{cut, range.end};
      }
      if (part == range) break;
      range = part;
      rank(range);
    }
    return range;
  }

  // A section that is repeated at once, and that ends as the music before it did, could start at
  // any point of that shared ending. Shared endings are commoner than shared openings.
  Range latest_rotation(Range range) const {
    const auto fits = [&](Range later) {
      return std::ranges::all_of(rivals_, [&](const Rival& rival) {
        const std::vector<double>& fit = rival.alignment->fit;
        return !is_entry(rival, range) ||
               (has_room(rival, later) && sum(fit, {range.end, later.end}) > 0);
      });
    };
    while (range.begin > 0 && range.end < window_.end && fits({range.begin + 1, range.end + 1})) {
      range = {range.begin + 1, range.end + 1};
    }
    return range;
  }

  // A section is copied forwards, so its prototype must be its first statement.
  Range first_statement(Range range) const {
    std::int64_t shift = 0;
    for (const Rival& rival : rivals_) {
      if (is_entry(rival, range)) shift = std::min(shift, rival.alignment->shift);
    }
    return {slice_from(evidence_.score, onset(range.begin) + shift, range.begin),
            slice_from(evidence_.score, onset(range.end - 1) + shift + 1, range.end)};
  }

  Theme theme(Range range) const {
    Theme theme{track_.texture(), {}, {}, 0};
    std::size_t skipped = 0;
    for (Index position = window_.begin; position < range.end; ++position) {
      const Range notes = track_.notes_at(position);
      if (position < range.begin) skipped += notes.size();
      for (Index note = notes.begin; position >= range.begin && note < notes.end; ++note) {
        theme.prototype.push_back(note);
      }
    }
    for (const Rival& rival : rivals_) {
      const Alignment& alignment = *rival.alignment;
      if (!is_entry(rival, range) || (is_section() && alignment.shift < 0)) continue;
      const auto images = std::span(alignment.images).subspan(skipped, theme.prototype.size());
      theme.entries.push_back({alignment.shift, alignment.line, {images.begin(), images.end()}});
      theme.saving += std::max(0.0, sum(alignment.gain, range) - evidence_.placement);
    }
    std::ranges::sort(theme.entries, {}, &Entry::shift);
    return theme;
  }

 private:
  struct Rival {
    const Alignment* alignment;
    std::int64_t room;  // the time to the nearest better statement that it must not overlap
  };

  bool is_section() const { return track_.texture() == Texture::section; }
  std::int64_t onset(Index position) const {
    return evidence_.score.notes[track_.anchor(position)].onset;
  }
  double sum(const std::vector<double>& sums, Range range) const {
    return sums[range.end - window_.begin] - sums[range.begin - window_.begin];
  }

  // Statements of a melody may overlap in different lines, as in a stretto.
  void rank(Range range) {
    rivals_.clear();
    for (const Alignment& alignment : alignments_) rivals_.push_back({&alignment, 0});
    std::ranges::stable_sort(rivals_, std::greater{},
                             [&](const Rival& rival) { return sum(rival.alignment->fit, range); });
    const Index own_line =
        is_section() ? 0 : evidence_.score.notes[track_.anchor(range.begin)].line;
    for (auto rival = rivals_.begin(); rival != rivals_.end(); ++rival) {
      const Alignment& own = *rival->alignment;
      rival->room =
          own.line == own_line ? std::abs(own.shift) : std::numeric_limits<std::int64_t>::max();
      for (const Rival& better : std::span(rivals_.begin(), rival)) {
        const std::int64_t apart = std::abs(own.shift - better.alignment->shift);
        if (apart == 0 || own.line == better.alignment->line)
          rival->room = std::min(rival->room, apart);
      }
    }
  }

  bool has_room(const Rival& rival, Range range) const {
    return onset(range.end - 1) - onset(range.begin) < rival.room;
  }

  bool is_entry(const Rival& rival, Range range) const {
    const double whole = sum(costs_, range);
    const double fit = sum(rival.alignment->fit, range);
    return has_room(rival, range) && fit > evidence_.placement && fit > least_fit * whole;
  }

  // A section runs on through themes already chosen; a melody stops at them.
  double worth(Range range) const {
    const double price = entry_price * evidence_.placement;
    double total = 0;
    for (const Rival& rival : rivals_) {
      if (!has_room(rival, range)) continue;
      const Alignment& alignment = *rival.alignment;
      const double gain = sum(alignment.gain, range);
      if (gain <= price) continue;
      total += (is_section() ? sum(alignment.fit, range) : gain) - price;
    }
    return total;
  }

  const Evidence& evidence_;
  const Track& track_;
  Range window_;
  std::vector<double> costs_;
  std::vector<Alignment> alignments_;
  std::vector<Rival> rivals_;
};

}  // namespace

Theme refined(const Evidence& evidence, const Track& track, Range core) {
  constexpr int most_rounds = 5;
  const bool is_section = track.texture() == Texture::section;
  for (int round = 1;; ++round) {
    Overlay overlay(evidence, track, core);
    const Range range = overlay.best_range(core);
    const Range next = is_section ? overlay.first_statement(range) : range;
    if (next != core && next.size() >= shortest_theme && round < most_rounds) {
      core = next;
      continue;
    }
    return overlay.theme(is_section ? overlay.latest_rotation(range) : overlay.best_part(range));
  }
}

}  // namespace stretto::themes
