#pragma once

#include <numeric>
#include <stretto/distances.hpp>
#include <vector>

namespace stretto::test {

struct OwnedDistances {
  template <class Distance>
  OwnedDistances(std::size_t pieces, Distance distance) : pieces(pieces) {
    for (std::size_t a = 0; a < pieces; ++a) {
      for (std::size_t b = a + 1; b < pieces; ++b) values.push_back(distance(a, b));
    }
  }

  Distances view() { return {pieces, values.data()}; }

  std::size_t pieces;
  std::vector<double> values;
};

inline std::vector<std::size_t> first_numbers(std::size_t count) {
  std::vector<std::size_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace stretto::test
