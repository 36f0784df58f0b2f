// The probabilities of a melody, alone or as a varied copy of a first one.
//
// The coder either follows the first melody, at some position, or is free. Following, it copies the
// note there, adds a note, drops the note, or leaves to be free; past the last note it may end.
// Free, it codes a note by the background model, enters at any note and copies that, or stops.
#pragma once

#include <span>
#include <vector>

#include "compressor/edit/melody.hpp"
#include "compressor/edit/weights.hpp"

namespace stretto::edit {

// One number for each thing that can happen at a position of the first melody.
template <class T>
struct Moves {
  T copy = 0;  // past the last note: end
  T add = 0;
  T drop = 0;
  T leave = 0;
  T enter = 0;  // from the free state
};

// The first melody's probabilities of moving, or how often each move was used.
template <class T>
struct Route {
  std::vector<Moves<T>> positions;  // one for each note, and one past the last
  T start_following = 0;
  T start_free = 0;
  T stay_free = 0;
};

constexpr float stop_probability = 1.0F / 64;

class Model {
 public:
  explicit Model(const Weights& weights);

  // Laid out as alphabet.hpp says.
  const float* table() const { return table_.data(); }

  // The size of a note by the background model, with its detail.
  double bits(const Note& note) const;
  // C(y).
  double bits(const Melody& melody) const;

  double shift_probability(int shift) const { return shift_probabilities_[shift + widest_shift]; }

  // Fills `route` for a first melody that has notes.
  void plan(const Melody& first, Route<float>& route) const;

  // Each adds to `gradient` that of the bits spent on these uses.
  void add_table_gradient(std::span<const double> uses, Weights& gradient) const;
  void add_route_gradient(const Melody& first, const Route<double>& uses, Weights& gradient) const;
  void add_shift_gradient(int shift, Weights& gradient) const;

 private:
  void fill_context(Aspect aspect, int situation, int previous);

  Weights odds_{};  // 2 to the minus weight
  std::vector<float> table_;
  std::array<double, shift_count> shift_probabilities_{};
};

// What the background model spends on saying where a melody ends.
double length_bits(std::size_t notes);

// Fills `chosen` with the shifts of the first melody's pitches that best overlap the second's.
void choose_shifts(const Melody& first, const Melody& second, std::span<int> chosen);

}  // namespace stretto::edit
