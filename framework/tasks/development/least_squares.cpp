#include "tasks/development/least_squares.hpp"

#include <algorithm>
#include <numeric>

namespace stretto::host {

LeastSquares::LeastSquares(std::size_t term_count)
    : term_count_(term_count), equations_(term_count * (term_count + 1), 0) {}

void LeastSquares::add(std::span<const double> terms, double value) {
  for (std::size_t i = 0; i < term_count_; ++i) {
    double* row = &equations_[i * (term_count_ + 1)];
    for (std::size_t j = i; j < term_count_; ++j) row[j] += terms[i] * terms[j];
    row[term_count_] += terms[i] * value;
  }
}

std::vector<double> LeastSquares::weights() const {
  const std::size_t width = term_count_ + 1;
  std::vector<double> reduced = equations_;
  const auto is_new = [&](std::size_t i) {
    return reduced[i * width + i] > 1e-10 * equations_[i * width + i];
  };
  for (std::size_t i = 0; i < term_count_; ++i) {
    if (!is_new(i)) continue;
    for (std::size_t row = i + 1; row < term_count_; ++row) {
      const double factor = reduced[i * width + row] / reduced[i * width + i];
      for (std::size_t j = row; j < width; ++j) {
        reduced[row * width + j] -= factor * reduced[i * width + j];
      }
    }
  }
  std::vector<double> weights(term_count_, 0);
  for (std::size_t i = term_count_; i-- > 0;) {
    if (!is_new(i)) continue;
    double rest = reduced[i * width + term_count_];
    for (std::size_t j = i + 1; j < term_count_; ++j) rest -= reduced[i * width + j] * weights[j];
    weights[i] = rest / reduced[i * width + i];
  }
  return weights;
}

double weighted_sum(std::span<const double> weights, std::span<const double> terms) {
  return std::inner_product(weights.begin(), weights.end(), terms.begin(), 0.0);
}

std::vector<double> polynomial_fit(std::span<const double> values, std::size_t degree) {
  if (values.size() <= degree + 1) return {values.begin(), values.end()};
  std::vector<double> terms(degree + 1, 1);
  // Chebyshev polynomials, since plain powers lose their digits at high degrees.
  const auto terms_at = [&](std::size_t place) {
    const double x = 2 * double(place) / double(values.size() - 1) - 1;
    for (std::size_t i = 1; i <= degree; ++i) {
      terms[i] = i == 1 ? x : 2 * x * terms[i - 1] - terms[i - 2];
    }
    return std::span<const double>(terms);
  };
  LeastSquares fit(terms.size());
  for (std::size_t i = 0; i < values.size(); ++i) fit.add(terms_at(i), values[i]);
  const std::vector<double> weights = fit.weights();
  std::vector<double> fitted;
  for (std::size_t i = 0; i < values.size(); ++i) {
    fitted.push_back(weighted_sum(weights, terms_at(i)));
  }
  return fitted;
}

}  // namespace stretto::host
