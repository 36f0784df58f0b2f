#include "compressor/common/symbols/cost.hpp"

#include "compressor/common/symbols/text.hpp"

namespace stretto::symbols {

Parameter Cost::parameter() {
  return {.name = "cost",
          .default_value = "characters",
          .help = "The size: characters of the encoding in decimal, or bits of a prefix code",
          .choices = {"characters", "bits"}};
}

Cost::Cost(const Context& context) : in_bits_(context.string("cost") == "bits") {
  std::int64_t number = -tabled_below_zero;
  for (std::uint8_t& cost : table_) cost = static_cast<std::uint8_t>(untabled(number++));
}

CompressorTraits Cost::traits() const {
  return {.input = InputKind::sequence,
          .unit = in_bits_ ? Unit::bits : Unit::characters,
          .longest_input = longest_text};
}

std::size_t Cost::untabled(std::int64_t number) const {
  if (!in_bits_) return static_cast<std::size_t>(characters(number));
  const std::uint64_t doubled = 2 * static_cast<std::uint64_t>(number);
  return gamma_bits(number < 0 ? ~doubled : doubled);
}

}  // namespace stretto::symbols
