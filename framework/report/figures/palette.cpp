#include "report/figures/palette.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace stretto::host::figures {

std::string category_colour(std::size_t index) {
  // Okabe and Ito's set, without the yellow, which is lost on white.
  static constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#2b2b2b"};
  return colours[index % colours.size()];
}

Style category_style(std::size_t index) {
  if (index >= distinct_styles) return {std::string(faint_ink)};
  // Seven and five have no common factor, so all 35 pairings come up.
  return {category_colour(index), static_cast<Shape>(index % 5)};
}

Rgb ramp(double share) {
  static constexpr std::array<Rgb, 5> stops{
      {{12, 28, 74}, {24, 88, 150}, {72, 160, 184}, {184, 220, 200}, {252, 250, 232}}};
  const double place = (share > 0 ? std::min(share, 1.0) : 0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  Rgb colour{};
  for (std::size_t i = 0; i < colour.size(); ++i) {
    const double low = stops[below][i], high = stops[below + 1][i];
    colour[i] =
        static_cast<std::uint8_t>(std::lround(low + (high - low) * (place - double(below))));
  }
  return colour;
}

std::string ramp_colour(double share) {
  const Rgb colour = ramp(share);
  return fmt::format("#{:02x}{:02x}{:02x}", colour[0], colour[1], colour[2]);
}

}  // namespace stretto::host::figures
