// Confidence intervals and significance tests. All are two-sided, and intervals are at 95%.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

namespace stretto::host {

struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

// With Wilson's interval. There is at least one trial.
Estimate proportion(std::size_t successes, std::size_t trials);

// The mean of scores from 0 to 1, with Student's interval. None if there are no scores.
std::optional<Estimate> mean_score(std::span<const double> scores);

// McNemar's exact test, from the cases that only one of two methods got right.
double mcnemar_p(std::size_t only_first, std::size_t only_second);

// Student's paired test that the differences have a mean of 0.
double paired_t_p(std::span<const double> differences);

struct CorrelationTest {
  double r = 0;
  std::size_t n = 0;
  double p = 1;
};

// Pearson's r. None for fewer than three pairs, or where either side is constant.
std::optional<CorrelationTest> test_correlation(std::span<const double> x,
                                                std::span<const double> y);

double mean_of(std::span<const double> values);

}  // namespace stretto::host
