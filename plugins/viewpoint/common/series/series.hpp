// Rewrites of a column that several viewpoints use.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace stretto::series {

// a - b. Throws Error, naming the row, if that does not fit.
std::int64_t difference(std::int64_t a, std::int64_t b, std::size_t row);

// Each value but the first becomes its difference from the one before.
void to_differences(std::span<std::int64_t> values);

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
