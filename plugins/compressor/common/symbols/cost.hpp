// What the numbers of an encoding cost, in the paper's characters or in the bits of a real code.
#pragma once

#include <array>
#include <stretto/input.hpp>
#include <stretto/plugin.hpp>

#include "compressor/common/symbols/alphabet.hpp"

namespace stretto::symbols {

class Cost {
 public:
  static Parameter parameter();
  explicit Cost(const Context& context);

  bool in_bits() const { return in_bits_; }
  CompressorTraits traits() const;

  // Any integer. In bits it is folded as 0, -1, 1, -2, ... and coded as a natural number.
  std::size_t value(std::int64_t number) const {
    const std::uint64_t index = static_cast<std::uint64_t>(number) + tabled_below_zero;
    return index < table_.size() ? table_[index] : untabled(number);
  }

  std::size_t point(Point values) const {
    if (values.size() == 2) return value(values[0]) + value(values[1]);
    std::size_t total = 0;
    for (const std::int64_t number : values) total += value(number);
    return total;
  }

  // A number from 0 up. In bits, Elias's gamma code of one more.
  std::size_t natural(std::size_t number) const {
    return in_bits_ ? gamma_bits(number) : value(static_cast<std::int64_t>(number));
  }

  // A number that the decoder knows to be at most `largest`. In bits, a field just wide enough.
  std::size_t bounded(std::size_t number, std::size_t largest) const {
    return in_bits_ ? std::bit_width(largest) : value(static_cast<std::int64_t>(number));
  }

  // How many items follow. Text shows where it ends, but bits do not.
  std::size_t count(std::size_t items) const { return in_bits_ ? gamma_bits(items) : 0; }

 private:
  static constexpr std::int64_t tabled_below_zero = 4096;

  static std::size_t gamma_bits(std::uint64_t number) {
    return 2 * static_cast<std::size_t>(std::bit_width(number / 2 + number % 2)) + 1;
  }
  [[gnu::cold, gnu::pure]] std::size_t untabled(std::int64_t number) const;

  bool in_bits_;
  std::array<std::uint8_t, 4 * tabled_below_zero> table_{};
};

}  // namespace stretto::symbols
