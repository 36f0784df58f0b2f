#include "viewpoint/common/series/series.hpp"

#include <algorithm>
#include <bit>
#include <stretto/error.hpp>

namespace stretto::series {

std::int64_t difference(std::int64_t a, std::int64_t b, std::size_t row) {
  std::int64_t result = 0;
  if (__builtin_sub_overflow(a, b, &result)) {
    throw Error("a difference does not fit in 64 bits").at_row(row);
  }
  return result;
}

void to_differences(std::span<std::int64_t> values) {
  for (std::size_t row = values.size(); row-- > 1;) {
    values[row] = difference(values[row], values[row - 1], row);
  }
}

Parameter Ratios::scale_parameter() {
  return {"scale", 24, "The value of a ratio of one; a lower scale tells fewer ratios apart", 1,
          1e6};
}

void Ratios::to_ratios(std::span<std::int64_t> lengths) const {
  std::int64_t previous = 0;
  for (std::size_t row = 0; row < lengths.size(); ++row) {
    const std::int64_t length = lengths[row];
    if (length == 0) continue;
    std::int64_t scaled = 0;
    if (length < 0) {
      lengths[row] = -1;
    } else if (previous <= 0) {
      lengths[row] = scale_;
    } else if (__builtin_mul_overflow(length, scale_, &scaled)) {
      throw Error("a scaled length does not fit in 64 bits").at_row(row);
    } else {
      const std::int64_t rest = scaled % previous;
      lengths[row] = std::max<std::int64_t>(1, scaled / previous + int{rest >= previous - rest});
    }
    previous = length;
  }
}

void BackPointers::apply(std::span<std::int64_t> values) {
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  latest_.assign(std::bit_ceil(values.size() + values.size() / 4 + 2), {});
  const int shift = 64 - std::countr_zero(latest_.size());
  std::int64_t row = 0;
  for (std::int64_t& value : values) {
    std::size_t at = (static_cast<std::uint64_t>(value) * golden_ratio) >> shift;
    while (latest_[at].row >= 0 && latest_[at].value != value) at = (at + 1) & (latest_.size() - 1);
    const std::int64_t earlier = latest_[at].row;
    latest_[at] = {value, row};
    if (earlier >= 0) value = earlier - row;
    ++row;
  }
}

}  // namespace stretto::series
