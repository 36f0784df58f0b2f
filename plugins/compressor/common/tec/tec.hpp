// The vocabulary of point-set compression (Meredith, Lemström and Wiggins).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace stretto::tec {

// A row of the input. Rows are in lexicographic order, so translation keeps the order of points.
using Point = std::uint16_t;
constexpr Point no_point = 32767;
constexpr std::size_t most_points = 32000;

// Two points, which also stand for the vector from one to the other.
struct Pair {
  Point from;
  Point to;
};

// A translational equivalence class. Both lists ascend from the same point, and the translators
// are the vectors from it to each anchor. So swapping the lists gives the conjugate.
struct Tec {
  std::vector<Point> pattern;  // its first occurrence
  std::vector<Point> anchors;  // the first point of each occurrence

  std::size_t length() const { return pattern.size() + anchors.size() - 1; }
  auto operator<=>(const Tec&) const = default;
};

// Points covered, over the length of the encoding that covers them.
struct Ratio {
  std::uint64_t covered;
  std::uint64_t length;

  friend auto operator<=>(Ratio a, Ratio b) {
    return a.covered * b.length <=> b.covered * a.length;
  }
  friend bool operator==(Ratio a, Ratio b) { return (a <=> b) == 0; }
};

// The ratio of a TEC whose occurrences do not overlap. It grows with both arguments.
constexpr Ratio best_ratio(std::uint64_t pattern_size, std::uint64_t occurrences) {
  return {pattern_size * occurrences, pattern_size + occurrences - 1};
}

// A ratio in 256ths, rounded down. A ratio at a lower level than another is lower.
using Level = std::uint16_t;

constexpr Level level_of(Ratio ratio) {
  if (ratio.covered >= 1 << 24) return 65535;
  const auto scaled = static_cast<std::uint32_t>(ratio.covered << 8);
  return static_cast<Level>(std::min(scaled / static_cast<std::uint32_t>(ratio.length), 65535U));
}

// Take a maximal translatable pattern (MTP) of two points, u apart, with three or more
// occurrences. Two of them are a translation that no third point makes, so the MTP of u has just
// the translators 0 and u, and its TEC is the conjugate of the first. Two-point MTPs therefore add
// only parallelograms, and can be ignored while some TEC does better than this.
constexpr Ratio parallelogram_ratio = best_ratio(2, 2);

// The part of the input that an occurrence spans: in every column, or in the first alone.
enum class Region { box, segment };

}  // namespace stretto::tec
