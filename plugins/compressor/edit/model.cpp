#include "compressor/edit/model.hpp"

#include <cmath>
#include <numeric>

namespace stretto::edit {
namespace {

// The weights whose sum is an option's cost.
struct Option {
  static constexpr int none = -1;
  std::array<int, 3> weights;

  constexpr explicit Option(int first = none, int second = none, int third = none)
      : weights{first, second, third} {}

  double odds(const Weights& all) const {
    double product = 1;
    for (const int weight : weights) product *= weight == none ? 1 : all[weight];
    return product;
  }

  // `surplus` is how many more times it was used than its probability expects.
  void add_gradient(double surplus, Weights& gradient) const {
    for (const int weight : weights) {
      if (weight != none) gradient[weight] += surplus;
    }
  }
};

// The options of one choice, in a buffer that fits the largest.
class Choice {
 public:
  explicit Choice(const Weights& odds) : odds_(odds) {}

  void offer(const Option& option, bool possible = true) {
    options_[count_] = option;
    shares_[count_] = possible ? option.odds(odds_) : 0;
    total_ += shares_[count_++];
  }

  double probability(std::size_t option) const { return shares_[option] / total_; }

  template <class Uses>
  void add_gradient(const Uses& uses_of, Weights& gradient) const {
    double all_uses = 0;
    for (std::size_t i = 0; i < count_; ++i) all_uses += uses_of(i);
    for (std::size_t i = 0; i < count_; ++i) {
      options_[i].add_gradient(uses_of(i) - all_uses * probability(i), gradient);
    }
  }

  void add_gradient(std::initializer_list<double> uses, Weights& gradient) const {
    add_gradient([&](std::size_t option) { return std::data(uses)[option]; }, gradient);
  }

 private:
  static constexpr std::size_t capacity = alphabets[pitch].symbols;

  const Weights& odds_;
  std::array<Option, capacity> options_;
  std::array<double, capacity> shares_{};
  std::size_t count_ = 0;
  double total_ = 0;
};

Option symbol_option(Aspect aspect, int situation, int previous, int slot, int symbol) {
  const int step = std::abs(symbol - previous);
  const int change = std::abs(slot_of(aspect, symbol) - slot);
  const auto by_slot = [slot](int if_added, int if_copied) {
    return slot == unrelated ? Option::none : slot == added ? if_added : if_copied;
  };
  switch (aspect) {
    case pitch:
      return Option(pitch_steps[step], pitch_heights[std::abs(symbol - pitch_reach) / 2],
                    by_slot(added_steps[(step + 1) / 2],
                            change == 0 ? pitch_keeps[situation] : pitch_changes[change - 1]));
    case length: {
      const Group changes = situation == 0 ? length_changes : unmetered_changes;
      return Option(length_steps[step], length_levels[symbol / 2],
                    by_slot(added_lengths[symbol / 3], changes[(change + 1) / 2]));
    }
    case beat:
      return Option(beat_steps[step], beat_levels[symbol],
                    by_slot(Option::none, beat_changes[change]));
    case phrase:
      break;
  }
  const int symbols = alphabets[phrase].symbols;
  return Option(phrase_steps[(symbol - previous + symbols) % symbols],
                by_slot(Option::none, phrase_changes[change]));
}

Choice symbol_choice(const Weights& odds, Aspect aspect, int situation, int previous, int slot) {
  Choice choice(odds);
  for (int symbol = 0; symbol < alphabets[aspect].symbols; ++symbol) {
    choice.offer(symbol_option(aspect, situation, previous, slot, symbol));
  }
  return choice;
}

template <class Visit>
void for_each_context(const Visit& visit) {
  for (const Aspect aspect : aspects) {
    for (int situation = 0; situation < alphabets[aspect].situations; ++situation) {
      for (int previous = 0; previous < alphabets[aspect].symbols; ++previous) {
        visit(aspect, situation, previous);
      }
    }
  }
}

enum Place : std::size_t { first_note, phrase_start, elsewhere, past_end };

Place place_of(const Melody& melody, std::size_t position) {
  if (position == melody.notes.size()) return past_end;
  if (position == 0) return first_note;
  return melody.notes[position].starts_phrase ? phrase_start : elsewhere;
}

// Copy (or end), add, leave, drop.
Choice move_choice(const Weights& odds, const Melody& first, std::size_t position) {
  const Place place = place_of(first, position);
  Option add(ends[1]);
  Option drop;
  if (place == first_note) {
    add = Option(adds[first.notes[0].stress]);
    drop = Option(drops[first.notes[0].stress]);
  } else if (place != past_end) {
    const Note& note = first.notes[position];
    const Note& before = first.notes[position - 1];
    const int length_before = before.slots[length] - slot_of(length, 0);
    const int step = std::abs(note.slots[pitch] - before.slots[pitch]);
    add = Option(adds[note.stress], adds_after[std::max(0, length_before / 3 - 1)]);
    drop = Option(drops[note.stress], dropped_steps[(step + 1) / 2]);
  }
  Choice choice(odds);
  choice.offer(Option());
  choice.offer(add);
  choice.offer(Option(leaves[static_cast<int>(place)]));
  choice.offer(drop, place != past_end);
  return choice;
}

using PlaceCounts = std::array<double, past_end + 1>;

PlaceCounts count_places(const Melody& melody) {
  PlaceCounts counts{};
  for (std::size_t i = 0; i < melody.notes.size(); ++i) ++counts[place_of(melody, i)];
  return counts;
}

// Enter at each kind of place, or stay free.
Choice free_choice(const Weights& odds, const PlaceCounts& counts) {
  Choice choice(odds);
  for (const Place place : {first_note, phrase_start, elsewhere}) {
    choice.offer(Option(entries[static_cast<int>(place)]), counts[place] > 0);
  }
  choice.offer(Option());
  return choice;
}

// Following, or free.
Choice start_choice(const Weights& odds) {
  Choice choice(odds);
  choice.offer(Option());
  choice.offer(Option(ends[0]));
  return choice;
}

Choice shift_choice(const Weights& odds) {
  Choice choice(odds);
  for (int shift = -widest_shift; shift <= widest_shift; ++shift) {
    choice.offer(Option(shifts[std::abs(shift) / 2]));
  }
  return choice;
}

}  // namespace

Model::Model(const Weights& weights) : table_(table_size, 1) {
  std::ranges::transform(weights, odds_.begin(), [](double bits) { return std::exp2(-bits); });
  for_each_context([this](auto... context) { fill_context(context...); });
  const Choice choice = shift_choice(odds_);
  for (std::size_t i = 0; i < shift_count; ++i) shift_probabilities_[i] = choice.probability(i);
}

void Model::fill_context(Aspect aspect, int situation, int previous) {
  const Choice alone = symbol_choice(odds_, aspect, situation, previous, unrelated);
  for (int slot = unrelated; slot < alphabets[aspect].slots(); ++slot) {
    const Choice choice = symbol_choice(odds_, aspect, situation, previous, slot);
    for (int symbol = 0; symbol < alphabets[aspect].symbols; ++symbol) {
      float* row = &table_[row_of(aspect, situation, previous, symbol)];
      row[background] = static_cast<float>(alone.probability(symbol));
      row[slot] = static_cast<float>(choice.probability(symbol) / alone.probability(symbol));
    }
  }
}

double Model::bits(const Note& note) const {
  double probability = 1;
  for (const std::int32_t row : note.rows) probability *= table_[row + background];
  return note.detail_bits - std::log2(probability);
}

double Model::bits(const Melody& melody) const {
  double sum = length_bits(melody.notes.size());
  for (const Note& note : melody.notes) sum += bits(note);
  return sum;
}

void Model::plan(const Melody& first, Route<float>& route) const {
  const PlaceCounts counts = count_places(first);
  const Choice free = free_choice(odds_, counts);
  const auto narrow = [](double probability) { return static_cast<float>(probability); };
  route.positions.resize(first.notes.size() + 1);
  for (std::size_t i = 0; i < route.positions.size(); ++i) {
    const Choice move = move_choice(odds_, first, i);
    const Place place = place_of(first, i);
    const double enter = place == past_end ? 0 : free.probability(place) / counts[place];
    route.positions[i] = {.copy = narrow(move.probability(0)),
                          .add = narrow(move.probability(1)),
                          .drop = narrow(move.probability(3)),
                          .leave = narrow(move.probability(2)),
                          .enter = narrow((1 - stop_probability) * enter)};
  }
  const Choice start = start_choice(odds_);
  route.start_following = narrow(start.probability(0));
  route.start_free = narrow(start.probability(1));
  route.stay_free = narrow((1 - stop_probability) * free.probability(3));
}

void Model::add_table_gradient(std::span<const double> uses, Weights& gradient) const {
  for_each_context([&](Aspect aspect, int situation, int previous) {
    for (int slot = unrelated; slot < alphabets[aspect].slots(); ++slot) {
      const auto uses_of = [&](std::size_t symbol) {
        return uses[row_of(aspect, situation, previous, static_cast<int>(symbol)) + slot];
      };
      symbol_choice(odds_, aspect, situation, previous, slot).add_gradient(uses_of, gradient);
    }
  });
}

void Model::add_route_gradient(const Melody& first, const Route<double>& uses,
                               Weights& gradient) const {
  PlaceCounts entered{};
  for (std::size_t i = 0; i < uses.positions.size(); ++i) {
    const Moves<double>& used = uses.positions[i];
    move_choice(odds_, first, i)
        .add_gradient({used.copy, used.add, used.leave, used.drop}, gradient);
    entered[place_of(first, i)] += used.enter;
  }
  free_choice(odds_, count_places(first))
      .add_gradient(
          {entered[first_note], entered[phrase_start], entered[elsewhere], uses.stay_free},
          gradient);
  start_choice(odds_).add_gradient({uses.start_following, uses.start_free}, gradient);
}

void Model::add_shift_gradient(int shift, Weights& gradient) const {
  shift_choice(odds_).add_gradient(
      [&](std::size_t option) {
        return static_cast<int>(option) == shift + widest_shift ? 1.0 : 0.0;
      },
      gradient);
}

double length_bits(std::size_t notes) {
  return -std::log2(double{stop_probability}) -
         static_cast<double>(notes) * std::log2(1.0 - stop_probability);
}

void choose_shifts(const Melody& first, const Melody& second, std::span<int> chosen) {
  // Each holds an overlap and, in its lowest bits, the shift.
  constexpr int radix = 16;
  static_assert(shift_count <= radix);
  std::array<int, shift_count> keys{};
  const auto fixed = std::span(first.profile).subspan<widest_shift, profile_width>();
  for (int index = 0; index < shift_count; ++index) {
    const int overlap = std::inner_product(fixed.begin(), fixed.end(), &second.profile[index], 0);
    keys[index] = overlap * radix + index;
  }
  for (int& shift : chosen) {
    const int best = std::ranges::max(keys) % radix;
    keys[best] = -1;
    shift = best - widest_shift;
  }
}

}  // namespace stretto::edit
