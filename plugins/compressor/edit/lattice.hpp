// The forward-backward algorithm for one pair at one shift, for explaining and fitting.
#pragma once

#include <functional>
#include <stretto/plugin.hpp>

#include "compressor/edit/model.hpp"

namespace stretto::edit {

// How likely each origin of one note is, given both whole melodies.
struct Origins {
  std::span<const double> copied;  // from each note of the first melody
  double added = 0;
  double free = 0;
};

// Model::add_table_gradient adds the table's part to the rest, once for many pairs.
struct Gradient {
  std::vector<double> table_uses = std::vector<double>(table_size);
  Weights weights{};
};

class Lattice {
 public:
  // Runs the forward pass. `first` has notes. The arguments must outlive the lattice.
  Lattice(const Model& model, const Melody& first, const Melody& second, int shift, Host host);

  // Base-2 logarithms of probabilities, the shift's included, over the background's for the same
  // symbols: of the second melody's first so many notes, and of all of it with its end.
  double prefix_gain(std::size_t notes) const { return prefix_gains_[notes]; }
  double gain() const { return gain_; }

  // C(y) - C(y given x), were this the only shift tried.
  double saving() const { return gain_ + length_bits(second_.notes.size()); }

  // Visits the second melody's notes from last to first, and gives the expected uses of each move.
  // It uses up the lattice: call it, or add_gradient, once.
  Route<double> trace_back(const std::function<void(std::size_t, const Origins&)>& visit);

  // Adds `factor` times the gradient of C(y given x).
  void add_gradient(double factor, Gradient& gradient);

 private:
  // Only one block of columns is held, and the first column of every block.
  static constexpr std::size_t block = 256;

  std::span<double> column(std::size_t notes);
  double added_ratio(const Note& note) const;
  void fill_copy_ratios(const Note& note);
  double advance(std::size_t note);
  void restore_block(std::size_t first_note);
  void count_origins(std::size_t note, const Origins& origins, double factor,
                     std::span<double> uses) const;

  const Model& model_;
  const Melody& first_;
  const Melody& second_;
  int shift_;
  Host host_;
  Route<float> route_;
  std::size_t width_;
  // The probability of being at each position, over that of being free.
  std::vector<double> columns_;
  std::vector<double> block_starts_;
  std::vector<double> scales_;  // by how much each note multiplies the probability of being free
  std::vector<double> ratios_;
  std::vector<double> prefix_gains_;
  double first_scale_ = 0;
  double ending_ = 0;
  double gain_ = 0;
};

}  // namespace stretto::edit
