// Rewrites of a column that several viewpoints use.
#pragma once

#include <cstdint>
#include <span>
#include <stretto/plugin.hpp>
#include <vector>

namespace stretto::series {

// a - b. Throws Error, naming the row, if that does not fit.
std::int64_t difference(std::int64_t a, std::int64_t b, std::size_t row);

// Each value but the first becomes its difference from the one before.
void to_differences(std::span<std::int64_t> values);

// The parameter `scale`, and the rewrite that it governs.
class Ratios {
 public:
  static Parameter scale_parameter();
  explicit Ratios(const Context& context) : scale_(context.integer("scale")) {}

  // A positive length becomes scale times its ratio to the latest positive one, rounded half up
  // and at least 1. Zero stays. A negative length becomes -1, and the ratios start afresh.
  void to_ratios(std::span<std::int64_t> lengths) const;

 private:
  std::int64_t scale_;
};

class BackPointers {
 public:
  // A value that has occurred before becomes j - n: its latest earlier row, less its own.
  void apply(std::span<std::int64_t> values);

 private:
  struct Slot {
    std::int64_t value = 0;
    std::int64_t row = -1;
  };
  std::vector<Slot> latest_;  // an open hash table, which unlike a map can be reused
};

}  // namespace stretto::series
