// RapidCheck's choices, for use within a property.
#pragma once

#include <rapidcheck.h>

#include <array>

#include "point_sets.hpp"

namespace stretto::test {

inline plain::Set any_set(std::size_t most) {
  const auto below = [](std::size_t end) {
    return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, end));
  };
  const std::size_t seed = below(1 << 30);
  const std::size_t size = below(most);
  return repetitive_set(seed, size, std::array{1, 2, 2, 2, 3, 4}[below(6)]);
}

inline plain::TecRules any_rules() {
  return {*rc::gen::arbitrary<bool>(), *rc::gen::arbitrary<bool>(),
          *rc::gen::element(0.0, 0.0, 0.5, 1.0)};
}

}  // namespace stretto::test
