#include "alignment.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace stretto::themes {
namespace {

constexpr Index most_probes = 48;
constexpr std::size_t most_alignments = 512;
constexpr std::size_t probes_per_vote = 8;  // a place that fewer probes find is not tried
constexpr Index widest_chord = 256;         // a melody is not sought among a chord's further notes

// In bits.
namespace penalty {
constexpr double melody_note = 0.6;  // for saying whether a note varies
constexpr double section_note = 0.1;
constexpr double dropped = 4;
constexpr double added = 2;
constexpr double changed = 4;
constexpr double step_aside = 2.5;
constexpr double restored = 1;  // for going back to the entry's own transposition
constexpr double other_line = 4;
constexpr double other_voice = 8;
}  // namespace penalty

// A position of the core, and a note elsewhere from which the same steps follow.
struct Seed {
  std::int64_t shift = 0;
  std::int64_t transposition = 0;
  Index position = 0;
  Index image = 0;
  std::size_t votes = 0;
};

std::vector<Seed> seeds_of(const Score& score, const Track& track, Range core) {
  std::vector<Seed> votes;
  const Index stride = (core.size() + most_probes - 1) / most_probes;
  std::size_t probes = 0;
  for (Index position = core.begin; position + seed_steps < core.end;
       position += stride, ++probes) {
    const Note& from = score.notes[track.anchor(position)];
    for (const Index other : track.alike(position)) {
      const Note& to = score.notes[track.anchor(other)];
      if (to.onset == from.onset) continue;
      votes.push_back(
          {to.onset - from.onset, to.pitch - from.pitch, position, track.anchor(other)});
    }
  }
  std::ranges::sort(votes, {}, [](const Seed& s) {
    return std::tie(s.shift, s.transposition, s.position, s.image);
  });
  std::vector<Seed> seeds;
  for (auto begin = votes.begin(); begin != votes.end();) {
    const auto end = std::find_if(begin, votes.end(), [&](const Seed& s) {
      return s.shift != begin->shift || s.transposition != begin->transposition;
    });
    Seed middle = begin[(end - begin) / 2];
    middle.votes = static_cast<std::size_t>(end - begin);
    if (middle.votes * probes_per_vote >= probes) seeds.push_back(middle);
    begin = end;
  }
  std::ranges::stable_sort(seeds, std::greater{}, &Seed::votes);
  // Entries cannot cover the piece many times over.
  seeds.resize(
      std::min({seeds.size(), most_alignments, std::size_t{4} * track.size() / core.size()}));
  return seeds;
}

// Follows a melody away from its seed, note by note, through changes of pitch and of line.
class Follower {
 public:
  struct Step {
    Index image = none;
    double edits = 0;
    double agreement = 0;  // how much of the image's cost the prototype explains
  };

  Follower(const Score& score, const Seed& seed)
      : score_(score),
        seed_(seed),
        home_(score.notes[seed.image]),
        last_(&home_),
        slice_(home_.slice),
        transposition_(seed.transposition) {}

  Step follow(const Note& source) {
    Step best{none, penalty::dropped, 0};
    const std::int64_t onset = source.onset + seed_.shift;
    slice_ = slice_from(score_, onset, slice_);
    if (slice_ == score_.slices.size() || score_.slices[slice_].onset != onset) return miss(best);
    const Slice& slice = score_.slices[slice_];
    for (Index image = slice.begin; image < std::min(slice.end, slice.begin + widest_chord);
         ++image) {
      const Step step = step_to(image, score_.notes[image].pitch - source.pitch);
      if (step.image != none && (best.image == none || step.edits < best.edits)) best = step;
    }
    if (best.image == none) return miss(best);
    const Note& reached = score_.notes[best.image];
    if (reached.line == last_->line) {
      const auto [early, late] = std::minmax(reached.place, last_->place);
      const Index added = late - early - std::min(late - early, missed_ + 1);
      best.edits += penalty::added * std::min<Index>(added, 4);
    }
    missed_ = 0;
    last_ = &reached;
    transposition_ = reached.pitch - source.pitch;
    return best;
  }

 private:
  Step miss(Step step) {
    ++missed_;
    return step;
  }

  Step step_to(Index image, std::int64_t transposition) const {
    const Note& note = score_.notes[image];
    const bool in_line = note.line == last_->line || note.line == home_.line;
    const double crossing = in_line                      ? 0
                            : note.voice == last_->voice ? penalty::other_line
                                                         : penalty::other_voice;
    if (transposition == transposition_) return {image, crossing, 1};
    if (transposition == seed_.transposition) return {image, crossing + penalty::restored, 0.5};
    if (!in_line) return {};
    // A step up or down is how a tonal answer differs from its subject.
    if (std::abs(transposition - transposition_) == 1) return {image, penalty::step_aside, 0.3};
    return {image, penalty::changed, 0};
  }

  const Score& score_;
  const Seed& seed_;
  const Note& home_;
  const Note* last_;
  Index slice_;
  Index missed_ = 0;
  std::int64_t transposition_;
};

void align_melody(const Evidence& evidence, const Track& track, const Seed& seed, Range window,
                  Alignment& alignment) {
  alignment.line = evidence.score.notes[seed.image].line;
  alignment.images.resize(window.size());
  const auto follow = [&](Follower& follower, Index position) {
    const auto [image, edits, agreement] =
        follower.follow(evidence.score.notes[track.anchor(position)]);
    const Index at = position - window.begin;
    alignment.images[at] = image;
    alignment.fit[at + 1] = alignment.gain[at + 1] = -edits - penalty::melody_note;
    if (image == none) return;
    alignment.fit[at + 1] += agreement * evidence.cost[image];
    alignment.gain[at + 1] += agreement * evidence.unpaid[image];
  };
  Follower forwards(evidence.score, seed);
  for (Index position = seed.position; position < window.end; ++position)
    follow(forwards, position);
  Follower backwards(evidence.score, seed);
  for (Index position = seed.position; position-- > window.begin;) follow(backwards, position);
}

void align_section(const Evidence& evidence, const Seed& seed, Range window, Alignment& alignment) {
  const Score& score = evidence.score;
  const auto first_note = [&](Index slice) {
    return slice < score.slices.size() ? score.slices[slice].begin
                                       : static_cast<Index>(score.notes.size());
  };
  alignment.images.reserve(first_note(window.end) - first_note(window.begin));
  Index target = slice_from(score, score.slices[window.begin].onset + seed.shift, 0);
  for (Index position = window.begin; position < window.end; ++position) {
    const Slice& slice = score.slices[position];
    const std::int64_t onset = slice.onset + seed.shift;
    const Index passed = first_note(target);
    target = slice_from(score, onset, target);
    Index image = first_note(target);
    if (target < score.slices.size() && score.slices[target].onset == onset) ++target;
    const Index end = first_note(target);
    double edits = penalty::added * (end - passed);
    const Index at = position - window.begin + 1;
    for (Index note = slice.begin; note < slice.end; ++note) {
      const std::int64_t pitch = score.notes[note].pitch + seed.transposition;
      while (image < end && score.notes[image].pitch < pitch) ++image;
      if (image == end || score.notes[image].pitch != pitch) {
        alignment.images.push_back(none);
        edits += penalty::dropped;
        continue;
      }
      edits += penalty::section_note - penalty::added;
      alignment.fit[at] += evidence.cost[image];
      alignment.gain[at] += evidence.unpaid[image];
      alignment.images.push_back(image++);
    }
    alignment.fit[at] -= edits;
    alignment.gain[at] -= edits;
  }
}

}  // namespace

std::vector<Alignment> alignments_of(const Evidence& evidence, const Track& track, Range core,
                                     Range window) {
  std::vector<Alignment> alignments;
  for (const Seed& seed : seeds_of(evidence.score, track, core)) {
    Alignment& alignment = alignments.emplace_back();
    alignment.shift = seed.shift;
    alignment.fit.resize(window.size() + 1);
    alignment.gain.resize(window.size() + 1);
    if (track.texture() == Texture::melody) {
      align_melody(evidence, track, seed, window, alignment);
    } else {
      align_section(evidence, seed, window, alignment);
    }
    std::partial_sum(alignment.fit.begin(), alignment.fit.end(), alignment.fit.begin());
    std::partial_sum(alignment.gain.begin(), alignment.gain.end(), alignment.gain.begin());
  }
  return alignments;
}

}  // namespace stretto::themes
