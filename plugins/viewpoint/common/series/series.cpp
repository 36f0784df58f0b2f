#include "viewpoint/common/series/series.hpp"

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
