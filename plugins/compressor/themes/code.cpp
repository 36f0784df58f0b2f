#include "code.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "bits.hpp"

namespace stretto::themes {
namespace {

// An adaptive code for the steps of lines. A step in time is 0 if it equals the one before it.
class StepCode {
 public:
  explicit StepCode(const Score& score) : score_(score) {}

  void start_line() { last_time_ = 0; }

  double code(Index from, Index to) {
    const auto [time, pitch] = step(from, to);
    return times_.code(time) + pitches_.code(pitch);
  }

  double code(std::span<const Index> line) {
    start_line();
    double bits = count_bits(line.size());
    for (std::size_t i = 1; i < line.size(); ++i) bits += code(line[i - 1], line[i]);
    return bits;
  }

  // The same as code(), without learning from it.
  double bits(Index from, Index to) {
    const auto [time, pitch] = step(from, to);
    return times_.bits(time) + pitches_.bits(pitch);
  }

 private:
  std::pair<std::int64_t, std::int64_t> step(Index from, Index to) {
    const std::int64_t time = score_.notes[to].onset - score_.notes[from].onset;
    const std::int64_t tatums = time / score_.tatum - (time > 0 ? 0 : 1);
    return {time == std::exchange(last_time_, time) ? 0 : tatums,
            score_.notes[to].pitch - score_.notes[from].pitch};
  }

  const Score& score_;
  Frequencies times_;
  Frequencies pitches_;
  std::int64_t last_time_ = 0;
};

double time_bits(const Score& score) {
  const std::int64_t tatums = score.notes.back().onset / score.tatum + 1;
  return std::log2(static_cast<double>(tatums));
}

double pitch_bits(const Score& score) { return std::log2(static_cast<double>(score.pitch_range)); }

// Adds up the code: sections, then melodies, then other notes, so that none is paid for twice.
class Tally {
 public:
  explicit Tally(const Score& score)
      : score_(score),
        steps_(score),
        placement_(time_bits(score) + pitch_bits(score)),
        given_(score.notes.size()),
        resume_(score.notes.size(), none) {}

  double theme(const Theme& theme) {
    edits_ = {};
    double bits = 1;
    if (theme.texture == Texture::melody) {
      bits += steps_.code(theme.prototype) + statement(theme, theme.prototype);
    } else {
      bits += 2 * time_bits(score_);
    }
    for (const Entry& entry : theme.entries) bits += statement(theme, entry.images);
    if (theme.texture == Texture::melody) bits += flag_bits(edits_.kept, edits_.changed);
    return bits + flag_bits(edits_.notes, edits_.kept);
  }

  double other_notes() {
    double bits = 1;
    for (const Line& line : score_.lines) {
      steps_.start_line();
      std::size_t count = 0;
      Index from = none;
      for (const Index note : line) {
        if (given_[note] && resume_[note] == none) continue;
        bits += count++ == 0 ? 1 + placement_ : steps_.code(from, note);
        from = resume_[note] == none ? note : resume_[note];
      }
      if (count > 0) bits += count_bits(count);
    }
    return bits;
  }

 private:
  struct Edits {
    std::size_t notes = 0;
    std::size_t kept = 0;
    std::size_t changed = 0;
  };

  // One that gives next to nothing new, as inside a repeated section, is left out of the code.
  double statement(const Theme& theme, std::span<const Index> images) {
    const auto is_new = [&](Index note) { return note != none && !given_[note]; };
    if (std::ranges::count_if(images, is_new) < 3) return 0;
    double bits = 1 + (theme.texture == Texture::melody ? anchor(images) : placement_);
    std::optional<std::int64_t> transposition;
    edits_.notes += images.size();
    for (std::size_t i = 0; i < images.size(); ++i) {
      if (images[i] == none) continue;
      given_[images[i]] = true;
      ++edits_.kept;
      const std::int64_t offset =
          score_.notes[images[i]].pitch - score_.notes[theme.prototype[i]].pitch;
      if (transposition && offset != *transposition) {
        ++edits_.changed;
        bits += 1 + count_bits(static_cast<std::uint64_t>(std::abs(offset - *transposition)) - 1);
      }
      transposition = offset;
    }
    return bits;
  }

  // A melody hangs from its first note, which stays in its line. The line then goes on from the
  // melody's last note, if it can. Two flags say which of these hold.
  double anchor(std::span<const Index> images) {
    constexpr double flags = 2;
    const auto is_present = [](Index note) { return note != none; };
    const Index first = *std::ranges::find_if(images, is_present);
    const Index last = *std::find_if(images.rbegin(), images.rend(), is_present);
    if (given_[first]) return flags + placement_;
    const Note& start = score_.notes[first];
    const Note& end = score_.notes[last];
    const auto in_line = [&](Index note) {
      return note != none && score_.notes[note].line == start.line;
    };
    const bool unbroken = end.line == start.line &&
                          std::ranges::count_if(images, in_line) == end.place - start.place + 1;
    resume_[first] = unbroken ? last : first;
    return flags + std::log2(static_cast<double>(score_.notes.size()));
  }

  const Score& score_;
  StepCode steps_;
  double placement_;  // of a note, with nothing to go on
  std::vector<bool> given_;
  std::vector<Index> resume_;  // for an anchor, the note from which its line goes on
  Edits edits_;
};

}  // namespace

double placement_cost(const Score& score) {
  return std::log2(static_cast<double>(score.notes.size())) + pitch_bits(score);
}

double description_length(const Score& score, std::span<const Theme> themes) {
  if (score.notes.empty()) return 1;
  double bits = 1 + integer_bits(score.first_onset) + integer_bits(score.lowest_pitch);
  for (const std::int64_t count :
       {score.tatum, score.notes.back().onset / score.tatum, score.pitch_range}) {
    bits += count_bits(static_cast<std::uint64_t>(count));
  }
  bits += count_bits(themes.size()) + static_cast<double>(themes.size());
  Tally tally(score);
  for (const Theme& theme : themes) {
    if (theme.texture == Texture::section) bits += tally.theme(theme);
  }
  for (const Theme& theme : themes) {
    if (theme.texture == Texture::melody) bits += tally.theme(theme);
  }
  return bits + tally.other_notes();
}

std::vector<double> note_costs(const Score& score) {
  StepCode steps(score);
  for (const Line& line : score.lines) steps.code(line);
  // A note after a long rest is dear, but a theme that gives it only passes that cost to the next.
  constexpr double dearest = 10;
  std::vector<double> costs(score.notes.size(), dearest);
  for (const Line& line : score.lines) {
    steps.start_line();
    for (std::size_t i = 1; i < line.size(); ++i) {
      costs[line[i]] = std::min(dearest, steps.bits(line[i - 1], line[i]));
    }
  }
  return costs;
}

}  // namespace stretto::themes
