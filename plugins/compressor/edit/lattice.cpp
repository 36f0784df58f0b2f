#include "compressor/edit/lattice.hpp"

#include <cmath>

namespace stretto::edit {

Lattice::Lattice(const Model& model, const Melody& first, const Melody& second, int shift,
                 Host host)
    : model_(model),
      first_(first),
      second_(second),
      shift_(shift),
      host_(host),
      width_(first.notes.size() + 1),
      columns_((std::min(second.notes.size(), block) + 1) * width_),
      scales_(second.notes.size()),
      ratios_(first.notes.size()) {
  model.plan(first, route_);
  const std::span<double> start = column(0);
  double reached = route_.start_following;
  first_scale_ = route_.start_free;
  for (std::size_t i = 0; i < width_; ++i) {
    start[i] = reached;
    first_scale_ += reached * route_.positions[i].leave;
    reached *= route_.positions[i].drop;
  }
  for (double& value : start) value /= first_scale_;

  prefix_gains_.push_back(std::log2(model.shift_probability(shift)));
  double free_gain = prefix_gains_[0] + std::log2(first_scale_);
  std::span<const double> last = start;
  for (std::size_t note = 0; note < second.notes.size(); ++note) {
    if (note % block == 0) {
      host_.stop_if_cancelled();
      block_starts_.insert(block_starts_.end(), last.begin(), last.end());
      if (note > 0) std::ranges::copy(last, start.begin());
    }
    prefix_gains_.push_back(free_gain + std::log2(advance(note)));
    free_gain += std::log2(scales_[note]);
    last = column(note % block + 1);
  }
  ending_ = last.back() * route_.positions.back().copy + stop_probability;
  gain_ = free_gain + std::log2(ending_);
}

std::span<double> Lattice::column(std::size_t notes) {
  return std::span(columns_).subspan(notes * width_, width_);
}

double Lattice::added_ratio(const Note& note) const {
  return model_.table()[note.rows[pitch] + added] * model_.table()[note.rows[length] + added];
}

void Lattice::fill_copy_ratios(const Note& note) {
  PerAspect<const float*> rows{};
  for (const Aspect aspect : aspects) rows[aspect] = model_.table() + note.rows[aspect];
  for (std::size_t i = 0; i < ratios_.size(); ++i) {
    const auto& slots = first_.notes[i].slots;
    ratios_[i] = double{rows[pitch][slots[pitch] + shift_] * rows[length][slots[length]]} *
                 (rows[beat][slots[beat]] * rows[phrase][slots[phrase]]);
  }
}

// Fills the column after a note, and gives the probability of the note by every route.
double Lattice::advance(std::size_t note) {
  const std::span<const double> before = column(note % block);
  const std::span<double> after = column(note % block + 1);
  fill_copy_ratios(second_.notes[note]);
  const double add_ratio = added_ratio(second_.notes[note]);
  double coded = route_.stay_free;
  double free = route_.stay_free;
  double copied_here = 0;
  double dropped_here = 0;
  for (std::size_t i = 0; i < width_; ++i) {
    const Moves<float>& moves = route_.positions[i];
    const double coded_here = copied_here + before[i] * moves.add * add_ratio;
    const double here = coded_here + dropped_here;
    after[i] = here;
    coded += coded_here;
    free += here * moves.leave;
    dropped_here = here * moves.drop;
    if (i < ratios_.size()) copied_here = (before[i] * moves.copy + moves.enter) * ratios_[i];
  }
  const double inverse = 1 / free;
  for (double& value : after) value *= inverse;
  scales_[note] = free;
  return coded;
}

void Lattice::restore_block(std::size_t first_note) {
  host_.stop_if_cancelled();
  std::copy_n(&block_starts_[first_note / block * width_], width_, columns_.begin());
  const std::size_t end = std::min(first_note + block, second_.notes.size());
  for (std::size_t note = first_note; note < end; ++note) advance(note);
}

Route<double> Lattice::trace_back(const std::function<void(std::size_t, const Origins&)>& visit) {
  const std::size_t count = second_.notes.size();
  const std::size_t last = width_ - 1;
  Route<double> uses{std::vector<Moves<double>>(width_)};
  // The probability of the rest from each position, scaled so that times `here` it is a posterior.
  std::vector<double> rest(width_);
  double free_rest = stop_probability / ending_;
  const auto add_silent_moves = [&](std::span<const double> here) {
    double next = 0;
    for (std::size_t i = width_; i-- > 0;) {
      const double by_leaving = route_.positions[i].leave * free_rest;
      const double by_dropping = route_.positions[i].drop * next;
      uses.positions[i].leave += here[i] * by_leaving;
      uses.positions[i].drop += here[i] * by_dropping;
      next = rest[i] = (rest[i] + by_leaving) + by_dropping;
    }
  };
  const std::span<const double> final = column(count == 0 ? 0 : (count - 1) % block + 1);
  rest[last] = route_.positions[last].copy / ending_;
  uses.positions[last].copy = final[last] * rest[last];
  add_silent_moves(final);

  for (std::size_t note = count; note-- > 0;) {
    if (note % block == block - 1 && note + 1 < count) restore_block(note + 1 - block);
    const std::span<const double> here = column(note % block);
    fill_copy_ratios(second_.notes[note]);
    const double inverse = 1 / scales_[note];
    const double add_ratio = added_ratio(second_.notes[note]) * inverse;
    Origins origins{ratios_, 0, route_.stay_free * free_rest * inverse};
    free_rest = origins.free;
    for (std::size_t i = 0; i < width_; ++i) {
      const Moves<float>& moves = route_.positions[i];
      rest[i] *= moves.add * add_ratio;
      uses.positions[i].add += here[i] * rest[i];
      origins.added += here[i] * rest[i];
      if (i == last) break;
      const double after_copy = ratios_[i] * inverse * rest[i + 1];
      const double followed = here[i] * moves.copy * after_copy;
      const double entered = moves.enter * after_copy;
      uses.positions[i].copy += followed;
      uses.positions[i].enter += entered;
      rest[i] += moves.copy * after_copy;
      free_rest += entered;
      ratios_[i] = followed + entered;
    }
    uses.stay_free += origins.free;
    visit(note, origins);
    add_silent_moves(here);
  }
  uses.start_free = route_.start_free * free_rest / first_scale_;
  uses.start_following = 1 - uses.start_free;
  return uses;
}

void Lattice::add_gradient(double factor, Gradient& gradient) {
  const Route<double> uses = trace_back([&](std::size_t note, const Origins& origins) {
    count_origins(note, origins, factor, gradient.table_uses);
  });
  Weights own{};
  model_.add_route_gradient(first_, uses, own);
  model_.add_shift_gradient(shift_, own);
  for (std::size_t i = 0; i < own.size(); ++i) gradient.weights[i] += factor * own[i];
}

void Lattice::count_origins(std::size_t note, const Origins& origins, double factor,
                            std::span<double> uses) const {
  constexpr double negligible = 1e-4;
  const PerAspect<std::int32_t>& rows = second_.notes[note].rows;
  for (const std::int32_t row : rows) {
    uses[row + added] += factor * origins.added;
    uses[row + unrelated] += factor * origins.free;
  }
  for (std::size_t i = 0; i < origins.copied.size(); ++i) {
    if (origins.copied[i] < negligible) continue;
    for (const Aspect aspect : aspects) {
      const int slot = first_.notes[i].slots[aspect] + (aspect == pitch ? shift_ : 0);
      uses[rows[aspect] + slot] += factor * origins.copied[i];
    }
  }
}

}  // namespace stretto::edit
