#include "compressor/edit/explanation.hpp"

#include <cmath>
#include <limits>
#include <numeric>
#include <optional>

#include "compressor/edit/lattice.hpp"

namespace stretto::edit {
namespace {

// log2(2^a + 2^b), for a finite b.
double log_sum(double a, double b) {
  return std::max(a, b) + std::log2(1 + std::exp2(-std::abs(a - b)));
}

void name_sources(Lattice& lattice, std::span<RowCost> rows) {
  lattice.trace_back([&](std::size_t note, const Origins& origins) {
    if (origins.added + origins.free >= 0.5) return;
    rows[note].source = std::ranges::max_element(origins.copied) - origins.copied.begin();
  });
}

}  // namespace

void explain_notes(const Model& model, const Melody& first, const Melody& second,
                   std::size_t shifts_tried, Host host, std::span<RowCost> rows) {
  if (rows.empty()) return;
  for (std::size_t note = 0; note < rows.size(); ++note) {
    rows[note] = {model.bits(second.notes[note]), -1};
  }
  if (first.notes.empty()) {
    for (RowCost& row : rows) row.cost += length_bits(1) - length_bits(0);
    rows.back().cost += length_bits(0);
    return;
  }
  std::vector<int> chosen(shifts_tried);
  choose_shifts(first, second, chosen);
  std::vector<double> gains(rows.size(), -std::numeric_limits<double>::infinity());
  std::optional<Lattice> best;
  for (const int shift : chosen) {
    Lattice lattice(model, first, second, shift, host);
    for (std::size_t note = 0; note < rows.size(); ++note) {
      const bool last = note + 1 == rows.size();
      gains[note] = log_sum(gains[note], last ? lattice.gain() : lattice.prefix_gain(note + 1));
    }
    if (!best || lattice.gain() > best->gain()) best.emplace(std::move(lattice));
  }
  std::adjacent_difference(gains.begin(), gains.end(), gains.begin());
  for (std::size_t note = 0; note < rows.size(); ++note) {
    // Only rounding could take it below 0.
    rows[note].cost = std::max(0.0, rows[note].cost - gains[note]);
  }
  name_sources(*best, rows);
}

}  // namespace stretto::edit
