#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace stretto::host {

// Fits a weighted sum of a few terms to a stream of values.
class LeastSquares {
 public:
  explicit LeastSquares(std::size_t term_count);

  void add(std::span<const double> terms, double value);

  // A term that the earlier ones already explain gets the weight 0.
  std::vector<double> weights() const;

 private:
  std::size_t term_count_;
  std::vector<double>
      equations_;  // the upper triangle of the normal equations, and their right side
};

double weighted_sum(std::span<const double> weights, std::span<const double> terms);

// The values of the least-squares polynomial through evenly spaced values.
std::vector<double> polynomial_fit(std::span<const double> values, std::size_t degree);

}  // namespace stretto::host
