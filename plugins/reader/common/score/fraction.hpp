// Exact time.
#pragma once

#include <compare>
#include <cstdint>

namespace stretto::score {

// A rational number. Arithmetic is exact, or throws Error if the result does not fit.
//
// Nearly all musical time lies on one fine grid. Such values share its denominator, so that adding
// or comparing them is one integer operation; the others are kept in lowest terms.
class Fraction {
 public:
  struct Rounded {
    std::int64_t ticks;
    bool exact;
  };

  Fraction() = default;
  Fraction(std::int64_t numerator, std::int64_t denominator = 1) {
    if (denominator <= 0 || grid % denominator != 0 ||
        __builtin_mul_overflow(numerator, grid / denominator, &numerator_)) {
      *this = normalised(numerator, denominator);
    }
  }

  friend Fraction operator+(Fraction a, Fraction b) {
    Fraction sum;
    if (on_grid(a, b) && !__builtin_add_overflow(a.numerator_, b.numerator_, &sum.numerator_)) {
      return sum;
    }
    return normalised(cross(a, b) + cross(b, a), Wide{a.denominator_} * b.denominator_);
  }

  friend Fraction operator-(Fraction a, Fraction b) {
    Fraction rest;
    if (on_grid(a, b) && !__builtin_sub_overflow(a.numerator_, b.numerator_, &rest.numerator_)) {
      return rest;
    }
    return normalised(cross(a, b) - cross(b, a), Wide{a.denominator_} * b.denominator_);
  }

  friend Fraction operator*(Fraction a, Fraction b) {
    Fraction product;
    if (on_grid(a, b) && !__builtin_mul_overflow(a.numerator_, b.numerator_, &product.numerator_) &&
        product.numerator_ % grid == 0) {
      product.numerator_ /= grid;
      return product;
    }
    return normalised(Wide{a.numerator_} * b.numerator_, Wide{a.denominator_} * b.denominator_);
  }

  friend Fraction operator/(Fraction a, Fraction b) { return normalised(cross(a, b), cross(b, a)); }

  Fraction& operator+=(Fraction other) { return *this = *this + other; }
  Fraction& operator-=(Fraction other) { return *this = *this - other; }
  Fraction& operator*=(Fraction other) { return *this = *this * other; }

  friend bool operator==(Fraction, Fraction) = default;
  friend std::strong_ordering operator<=>(Fraction a, Fraction b) {
    if (a.denominator_ == b.denominator_) return a.numerator_ <=> b.numerator_;
    return cross(a, b) <=> cross(b, a);
  }

  // This many quarter notes in ticks, rounded half up.
  Rounded in_ticks(std::int64_t ticks_per_quarter) const {
    std::int64_t scaled = 0;
    if (denominator_ == grid && !__builtin_mul_overflow(numerator_, ticks_per_quarter, &scaled) &&
        scaled % grid == 0) {
      return {scaled / grid, true};
    }
    return rounded(ticks_per_quarter);
  }

 private:
  __extension__ using Wide = __int128;
  static constexpr std::int64_t grid = 1024 * 9 * 25 * 7;

  static bool on_grid(Fraction a, Fraction b) {
    return a.denominator_ == grid && b.denominator_ == grid;
  }
  static Wide cross(Fraction a, Fraction b) { return Wide{a.numerator_} * b.denominator_; }
  static Fraction normalised(Wide numerator, Wide denominator);
  Rounded rounded(std::int64_t ticks_per_quarter) const;

  std::int64_t numerator_ = 0;
  std::int64_t denominator_ = grid;
};

// Each dot adds half of what the one before it added.
inline Fraction dotted(Fraction duration, std::int64_t dots) {
  for (Fraction added = duration; dots > 0; --dots) {
    added *= Fraction(1, 2);
    duration += added;
  }
  return duration;
}

}  // namespace stretto::score
