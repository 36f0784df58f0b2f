#include "reader/common/score/fraction.hpp"

#include <limits>
#include <stretto/error.hpp>
#include <utility>

namespace stretto::score {
namespace {

template <class Wide>
std::int64_t narrowed(Wide value) {
  if (value > std::numeric_limits<std::int64_t>::max() ||
      value < std::numeric_limits<std::int64_t>::min()) {
    throw Error("a time is too large or too finely divided to be held exactly");
  }
  return static_cast<std::int64_t>(value);
}

}  // namespace

Fraction Fraction::normalised(Wide numerator, Wide denominator) {
  if (denominator == 0) throw Error("a time is divided by zero");
  // std::gcd does not take 128 bits.
  Wide divisor = denominator;
  for (Wide rest = numerator; rest != 0;) divisor = std::exchange(rest, divisor % rest);
  if ((divisor < 0) != (denominator < 0)) divisor = -divisor;

  const std::int64_t top = narrowed(numerator / divisor);
  const std::int64_t bottom = narrowed(denominator / divisor);
  Fraction result;
  if (grid % bottom != 0 || __builtin_mul_overflow(top, grid / bottom, &result.numerator_)) {
    result.numerator_ = top;
    result.denominator_ = bottom;
  }
  return result;
}

Fraction::Rounded Fraction::rounded(std::int64_t ticks_per_quarter) const {
  const Wide scaled = Wide{numerator_} * ticks_per_quarter;
  Wide floor = scaled / denominator_;
  Wide rest = scaled % denominator_;
  if (rest < 0) {
    rest += denominator_;
    --floor;
  }
  return {narrowed(2 * rest >= denominator_ ? floor + 1 : floor), rest == 0};
}

}  // namespace stretto::score
