#include <hwy/targets.h>

#include <numeric>

#include "compressor/edit/batch.hpp"
#include "compressor/edit/lattice.hpp"
#include "plugins/compressor/edit/plain_edit.hpp"
#include "plugins/compressor/edit/tunes.hpp"
#include "support/catch.hpp"

namespace stretto::test {
namespace {

using edit::Melody;
using edit::Model;

// Each is anywhere in its range or, if `extreme`, at one end of it.
edit::Weights random_weights(std::mt19937& random, bool extreme) {
  edit::Weights weights{};
  for (double& weight : weights) {
    weight = edit::weight_limit * (extreme ? static_cast<double>(random() % 2) * 2 - 1
                                           : static_cast<double>(random() % 201) / 100 - 1);
  }
  return weights;
}

std::vector<double> savings_of(const Model& model, const Melody& first,
                               std::span<const Melody> seconds, std::size_t shifts_tried = 2) {
  std::vector<const Melody*> pointers;
  for (const Melody& second : seconds) pointers.push_back(&second);
  edit::Batch batch(shifts_tried, {});
  batch.set_first(model, first);
  std::vector<double> savings;
  for (const edit::Match& match : batch.match(pointers)) savings.push_back(match.saving);
  return savings;
}

// Strangers of 0 to 70 notes, and variants.
std::vector<Melody> mixed_melodies(const Table& first, std::mt19937& random) {
  std::vector<Melody> melodies{Melody{}, tune_melody(first)};
  for (int i = 0; i < 20; ++i) {
    melodies.push_back(tune_melody(random_tune(random() % 71, random)));
    melodies.push_back(tune_melody(variant_of(first, random)));
  }
  return melodies;
}

double total_probability(const Model& model, edit::Aspect aspect, int situation, int previous,
                         int slot) {
  double sum = 0;
  for (int symbol = 0; symbol < edit::alphabets[aspect].symbols; ++symbol) {
    const float* row = model.table() + edit::row_of(aspect, situation, previous, symbol);
    sum += double{row[edit::background]} * row[slot];
  }
  return sum;
}

TEST_CASE("the symbols' probabilities sum to one in every context") {
  std::mt19937 random(1);
  for (const edit::Weights& weights :
       {plain::default_edit_weights(), random_weights(random, true)}) {
    const Model model(weights);
    double worst = 0;
    for (const edit::Aspect aspect : edit::aspects) {
      const edit::Alphabet alphabet = edit::alphabets[aspect];
      for (int context = 0; context < alphabet.situations * alphabet.symbols; ++context) {
        for (int slot = edit::unrelated; slot < alphabet.slots(); ++slot) {
          const double sum = total_probability(model, aspect, context / alphabet.symbols,
                                               context % alphabet.symbols, slot);
          worst = std::max(worst, std::abs(sum - 1));
        }
      }
    }
    CHECK(worst < 1e-6);
  }
}

// Every way to add a note that has just this aspect.
std::vector<Melody> continuations(const std::vector<Melody>& melodies, edit::Aspect aspect) {
  std::vector<Melody> longer;
  for (const Melody& melody : melodies) {
    const int previous =
        melody.notes.empty() ? 0 : melody.notes.back().slots[aspect] - edit::slot_of(aspect, 0);
    for (int symbol = 0; symbol < edit::alphabets[aspect].symbols; ++symbol) {
      edit::Note& note = longer.emplace_back(melody).notes.emplace_back();
      note.rows[aspect] = edit::row_of(aspect, 0, previous, symbol);
      note.slots[aspect] = static_cast<std::uint8_t>(edit::slot_of(aspect, symbol));
    }
  }
  return longer;
}

TEST_CASE("the probabilities of all second melodies sum to one, transpositions and ends included") {
  std::mt19937 random(2);
  const Melody first = tune_melody(tune_of({0, 6, 32}, {60, 64, 62}));
  const edit::Aspect aspect = GENERATE(edit::pitch, edit::length, edit::beat, edit::phrase);
  for (const edit::Weights& weights :
       {plain::default_edit_weights(), random_weights(random, false)}) {
    const Model model(weights);
    double alone = 0;
    double given_first = 0;
    std::vector<Melody> melodies(1);
    // The melodies that end early, and then every opening of the longer ones.
    for (int notes = 0; notes < (aspect == edit::beat ? 4 : 2); ++notes) {
      const std::vector<double> savings = savings_of(model, first, melodies, edit::shift_count);
      for (std::size_t i = 0; i < melodies.size(); ++i) {
        alone += std::exp2(-model.bits(melodies[i]));
        given_first += std::exp2(savings[i] - model.bits(melodies[i]));
      }
      melodies = continuations(melodies, aspect);
    }
    for (const Melody& opening : melodies) {
      const std::size_t notes = opening.notes.size();
      alone += std::exp2(-model.bits(opening)) / edit::stop_probability;
      for (int shift = -edit::widest_shift; shift <= edit::widest_shift; ++shift) {
        given_first +=
            std::exp2(edit::Lattice(model, first, opening, shift, {}).prefix_gain(notes) +
                      edit::length_bits(notes) - model.bits(opening));
      }
    }
    CHECK(alone == Approx(1).epsilon(1e-6));
    CHECK(given_first == Approx(1).epsilon(1e-6));
  }
}

TEST_CASE("the kernel agrees with the plain forward algorithm, whatever the weights") {
  std::mt19937 random(3);
  for (std::size_t round = 0; round < 12; ++round) {
    const Model model(round < 4 ? plain::default_edit_weights()
                                : random_weights(random, round >= 8));
    Table tune = random_tune(round == 0 ? 1 : 2 + random() % 60, random);
    if (round % 4 == 1) tune.remove("beat");
    const Melody first = tune_melody(tune);
    edit::Route<float> route;
    model.plan(first, route);
    const std::vector<Melody> seconds = mixed_melodies(tune, random);
    const std::size_t shifts_tried = 1 + round % 5;
    const std::vector<double> savings = savings_of(model, first, seconds, shifts_tried);
    for (std::size_t i = 0; i < seconds.size(); ++i) {
      CAPTURE(round, i);
      CHECK(savings[i] ==
            Approx(plain::edit_saving(model, first, route, seconds[i], shifts_tried)).margin(1e-4));
    }
  }
}

TEST_CASE("melodies of thousands of notes neither underflow nor overflow") {
  std::mt19937 random(4);
  const Model model(plain::default_edit_weights());
  const Table tune = random_tune(2000, random);
  const Melody first = tune_melody(tune);
  edit::Route<float> route;
  model.plan(first, route);
  const std::vector seconds{tune_melody(variant_of(tune, random)),
                            tune_melody(random_tune(1500, random))};
  const std::vector<double> savings = savings_of(model, first, seconds);
  for (std::size_t i = 0; i < seconds.size(); ++i) {
    CHECK(savings[i] == Approx(plain::edit_saving(model, first, route, seconds[i])).margin(1e-3));
  }
  // Further than a double could hold as a probability.
  CHECK(savings[0] > 2000);
}

TEST_CASE("sizes are the same to the last bit on every SIMD target and in every batch") {
  std::mt19937 random(5);
  const Model model(GENERATE(true, false) ? plain::default_edit_weights()
                                          : random_weights(random, true));
  const Table tune = random_tune(45, random);
  const Melody first = tune_melody(tune);
  const std::vector<Melody> seconds = mixed_melodies(tune, random);
  const std::vector<double> together = savings_of(model, first, seconds);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    CAPTURE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    std::vector<double> apart;
    for (const Melody& second : seconds) apart.push_back(savings_of(model, first, {&second, 1})[0]);
    CHECK(apart == together);
    CHECK(savings_of(model, first, seconds) == together);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("the gradient that fitting follows is that of the size") {
  std::mt19937 random(6);
  Table tune = random_tune(30, random);
  std::fill_n(tune["beat"].begin(), 10, 0);
  const Melody first = tune_melody(tune);
  // The longer one spans several of the lattice's blocks.
  const Melody second =
      tune_melody(GENERATE(true, false) ? variant_of(tune, random) : random_tune(600, random));
  const edit::Weights weights = plain::default_edit_weights();
  const Model model(weights);
  edit::Gradient gradient;
  edit::Lattice(model, first, second, 1, {}).add_gradient(1, gradient);
  model.add_table_gradient(gradient.table_uses, gradient.weights);
  for (int direction = 0; direction < 6; ++direction) {
    const edit::Weights along = random_weights(random, false);
    const auto size_at = [&](double step) {
      edit::Weights moved = weights;
      for (std::size_t i = 0; i < moved.size(); ++i) moved[i] += step * along[i];
      const Model near(moved);
      return near.bits(second) - edit::Lattice(near, first, second, 1, {}).saving();
    };
    const double slope =
        std::inner_product(along.begin(), along.end(), gradient.weights.begin(), 0.0);
    CHECK(slope == Approx((size_at(1e-3) - size_at(-1e-3)) / 2e-3).epsilon(0.02).margin(0.3));
  }
}

}  // namespace
}  // namespace stretto::test
