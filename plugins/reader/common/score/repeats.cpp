#include "reader/common/score/repeats.hpp"

#include <algorithm>
#include <bit>

#include "reader/common/score/text.hpp"

namespace stretto::score {
namespace {

// For each measure in an ending, the last pass that it or a neighbouring ending names.
std::vector<int> last_passes(std::span<const Barline> barlines) {
  std::vector<int> passes(barlines.size());
  for (std::size_t first = 0; first < barlines.size();) {
    std::uint32_t all = barlines[first].ending;
    std::size_t end = first + 1;
    for (; all != 0 && end < barlines.size(); ++end) {
      if (barlines[end].ending == 0 || barlines[end].opens_repeat) break;
      all |= barlines[end].ending;
    }
    // A first ending implies a second pass.
    while (first < end) passes[first++] = std::max(2, static_cast<int>(std::bit_width(all)));
  }
  return passes;
}

class Player {
 public:
  explicit Player(std::span<const Barline> barlines)
      : barlines_(barlines), last_passes_(last_passes(barlines)), jump_taken_(barlines.size()) {}

  std::vector<Passage> play() {
    std::vector<Passage> form;
    for (std::size_t at = 0; at + 1 < barlines_.size();) {
      check_limit(++steps_, max_bars, "bars once repeats are expanded");
      const Barline& opening = barlines_[at];
      const bool leaves_endings = at > 0 && barlines_[at - 1].ending != 0 && opening.ending == 0;
      if (at != start_ && (opening.opens_repeat || leaves_endings)) start_repeat(at);
      if (opening.segno) segno_ = at;
      const int pass = jumped_ ? last_passes_[at] : pass_;
      if (opening.ending != 0 && (pass > 32 || (opening.ending >> (pass - 1) & 1) == 0)) {
        ++at;
        continue;
      }
      form.push_back({opening.onset, barlines_[at + 1].onset});
      at = measure_after(at);
    }
    return form;
  }

 private:
  void start_repeat(std::size_t at) {
    start_ = at;
    pass_ = 1;
  }

  std::size_t measure_after(std::size_t at) {
    const Barline& closing = barlines_[at + 1];
    if (closing.plays > 0 && !jumped_) {
      const bool in_ending = barlines_[at].ending != 0;
      if (pass_ < (in_ending ? last_passes_[at] : closing.plays)) {
        ++pass_;
        return start_;
      }
      if (closing.ending == 0) start_repeat(at + 1);
    }
    if (jumped_ && closing.fine) return barlines_.size();
    if (jumped_ && closing.to_coda) {
      const auto coda = std::ranges::find_if(barlines_.subspan(at + 1), &Barline::coda);
      steps_ += static_cast<std::size_t>(coda - barlines_.begin()) - at;
      jumped_ = false;
      if (coda != barlines_.end()) {
        start_repeat(static_cast<std::size_t>(coda - barlines_.begin()));
        return start_;
      }
    }
    if ((closing.da_capo || closing.dal_segno) && !jump_taken_[at]) {
      jump_taken_[at] = jumped_ = true;
      return closing.dal_segno ? segno_ : 0;
    }
    if ((closing.da_capo || closing.dal_segno) && jumped_) {
      jumped_ = false;
      start_repeat(at + 1);
    }
    return at + 1;
  }

  std::span<const Barline> barlines_;
  std::vector<int> last_passes_;
  std::vector<bool> jump_taken_;
  std::size_t steps_ = 0;  // measures played or passed over
  std::size_t start_ = 0;
  std::size_t segno_ = 0;
  int pass_ = 1;
  bool jumped_ = false;
};

template <class Item>
std::span<const Item> starting_in(const std::vector<Item>& items, Passage passage) {
  return {std::ranges::lower_bound(items, passage.from, {}, &Item::onset),
          std::ranges::lower_bound(items, passage.to, {}, &Item::onset)};
}

}  // namespace

std::uint32_t ending_of(std::string_view passes) {
  std::uint32_t ending = 0;
  while (!passes.empty()) {
    const std::optional<std::int64_t> first = take_number(passes);
    if (!first) {
      passes.remove_prefix(1);
      continue;
    }
    const std::int64_t last = take(passes, "-") ? take_number(passes).value_or(*first) : *first;
    check_limit(static_cast<std::size_t>(last), 32, "passes through a repeat with endings");
    for (auto pass = std::max<std::int64_t>(*first, 1); pass <= last; ++pass) {
      ending |= 1U << (pass - 1);
    }
  }
  return ending;
}

std::vector<Passage> form_of(std::span<const Barline> barlines) { return Player(barlines).play(); }

void play_out(std::span<const Passage> form, std::vector<Note>& notes,
              std::vector<Measure>& measures) {
  std::size_t note_count = 0;
  std::size_t measure_count = 0;
  for (const Passage passage : form) {
    note_count += starting_in(notes, passage).size();
    measure_count += starting_in(measures, passage).size();
  }
  check_limit(note_count, max_notes, "notes once repeats are expanded");
  check_limit(measure_count, max_bars, "bars once repeats are expanded");

  std::vector<Note> played_notes;
  std::vector<Measure> played_measures;
  played_notes.reserve(note_count);
  Fraction time;
  for (const Passage passage : form) {
    const Fraction shift = time - passage.from;
    for (const Note& note : starting_in(notes, passage)) {
      played_notes.emplace_back(note).onset += shift;
    }
    const auto play = [&](const Measure& measure, Fraction onset) {
      played_measures.push_back({onset, measure.downbeat + shift, measure.meter, measure.number});
    };
    // A passage may begin in the middle of a measure.
    const auto later = std::ranges::upper_bound(measures, passage.from, {}, &Measure::onset);
    if (later != measures.begin() && later[-1].onset < passage.from) play(later[-1], time);
    for (const Measure& measure : starting_in(measures, passage)) {
      play(measure, measure.onset + shift);
    }
    time = passage.to + shift;
  }
  notes = std::move(played_notes);
  measures = std::move(played_measures);
}

}  // namespace stretto::score
