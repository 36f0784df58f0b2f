#pragma once

#include <cstdint>
#include <limits>
#include <numeric>

#include "reader/common/score/fraction.hpp"

namespace stretto::smf {

// From a file's ticks to a table's. It gives what Fraction does, with at most one division.
class Clock {
 public:
  Clock(std::int64_t division, std::int64_t ticks_per_quarter)
      : numerator_(ticks_per_quarter / std::gcd(division, ticks_per_quarter)),
        denominator_(division / std::gcd(division, ticks_per_quarter)),
        latest_(std::numeric_limits<std::int64_t>::max() / numerator_) {}

  score::Fraction::Rounded operator()(std::int64_t time) const {
    if (time < 0 || time > latest_) return score::Fraction(time, denominator_).in_ticks(numerator_);
    const std::int64_t scaled = time * numerator_;
    if (denominator_ == 1) return {scaled, true};
    const std::int64_t rest = scaled % denominator_;
    return {scaled / denominator_ + (2 * rest >= denominator_ ? 1 : 0), rest == 0};
  }

 private:
  std::int64_t numerator_;
  std::int64_t denominator_;
  std::int64_t latest_;  // that does not overflow
};

}  // namespace stretto::smf
