#include "tasks/development/length_effect.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "tasks/development/least_squares.hpp"

namespace stretto::host {
namespace {

using SizeTerms = std::array<double, 10>;

// In order of degree, so that a small corpus can use just the first few.
SizeTerms size_terms(double log_a, double log_b) {
  const double level = (log_a + log_b) / 2, gap = std::abs(log_a - log_b);
  return {1,
          gap,
          level,
          gap * gap,
          gap * level,
          level * level,
          gap * gap * gap,
          gap * gap * level,
          gap * level * level,
          level * level * level};
}

// With more terms than this, the fit would explain away single pieces.
std::size_t affordable_terms(std::size_t pieces) {
  if (pieces < 5) return 1;
  if (pieces < 15) return 3;
  return pieces < 40 ? 6 : 10;
}

std::vector<double> centred_logarithms(std::span<const double> sizes) {
  std::vector<double> logs;
  for (const double size : sizes) logs.push_back(std::log((size + 1) / (sizes[0] + 1)));
  double mean = 0;
  for (const double log : logs) mean += log / double(logs.size());
  for (double& log : logs) log -= mean;
  return logs;
}

// Calls visit(terms, distance) for every stride-th pair.
template <class Visit>
void for_sized_pairs(Distances distances, const std::vector<double>& logs, std::size_t stride,
                     Visit visit) {
  for (std::size_t a = 0; a < logs.size(); ++a) {
    for (std::size_t b = a + 1 + a % stride; b < logs.size(); b += stride) {
      visit(size_terms(logs[a], logs[b]), distances(a, b));
    }
  }
}

}  // namespace

void remove_length_effect(Distances distances, std::span<const double> sizes) {
  const std::vector<double> logs = centred_logarithms(sizes);
  const std::size_t stride = distances.values().size() / 500'000 + 1;
  const std::size_t term_count = affordable_terms(sizes.size());

  LeastSquares mean_fit(term_count);
  for_sized_pairs(distances, logs, stride,
                  [&](const SizeTerms& terms, double distance) { mean_fit.add(terms, distance); });
  const std::vector<double> usual = mean_fit.weights();

  // Pieces of very unequal size can share little, so their distances also vary less.
  LeastSquares spread_fit(std::min<std::size_t>(term_count, 6));
  double total_error = 0, pairs = 0;
  for_sized_pairs(distances, logs, stride, [&](const SizeTerms& terms, double distance) {
    const double error = std::abs(distance - weighted_sum(usual, terms));
    spread_fit.add(terms, error);
    total_error += error;
    pairs += 1;
  });
  const std::vector<double> spread = spread_fit.weights();
  const double mean_error = total_error / pairs;
  const bool only_rounding = !(mean_error > 1e-9);
  const double deviations_per_error = std::sqrt(std::numbers::pi / 2);

  for_sized_pairs(distances, logs, 1, [&](const SizeTerms& terms, double& distance) {
    const double error = std::max(weighted_sum(spread, terms), mean_error / 3);
    const double excess = distance - weighted_sum(usual, terms);
    distance = only_rounding ? 0 : excess / (error * deviations_per_error);
  });
}

}  // namespace stretto::host
