// Parameters and their values.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "abi/parameter.h"
#include "text.hpp"

namespace stretto {

// A boolean, integer, real or string, or a list of one of those. It converts from each.
struct Value {
  std::int32_t type = STRETTO_INTEGER;
  bool is_list = false;
  std::vector<std::int64_t> integers;  // booleans too
  std::vector<double> reals;
  std::vector<std::string> strings;

  Value() = default;
  template <std::integral T>
  Value(T value)
      : type(std::same_as<T, bool> ? STRETTO_BOOLEAN : STRETTO_INTEGER),
        integers{static_cast<std::int64_t>(value)} {}
  Value(double value) : type(STRETTO_REAL), reals{value} {}
  Value(std::string value) : type(STRETTO_STRING), strings{std::move(value)} {}
  Value(const char* value) : Value(std::string(value)) {}
  Value(std::vector<std::int64_t> list) : is_list(true), integers(std::move(list)) {}
  Value(std::vector<double> list) : type(STRETTO_REAL), is_list(true), reals(std::move(list)) {}
  Value(std::vector<std::string> list)
      : type(STRETTO_STRING), is_list(true), strings(std::move(list)) {}

  std::size_t count() const { return integers.size() + reals.size() + strings.size(); }
  bool operator==(const Value&) const = default;
};

struct Parameter {
  std::string name;
  Value default_value;  // also fixes the type
  std::string help;
  double minimum = 0;  // equal bounds mean that there are none
  double maximum = 0;
  std::vector<std::string> choices = {};
};

struct Setting {
  std::string name;
  Value value;
  bool operator==(const Setting&) const = default;
};

inline Value from_abi(const stretto_value& abi) {
  Value value;
  value.type = abi.type;
  value.is_list = abi.is_list != 0;
  if (abi.type == STRETTO_REAL) {
    value.reals.assign(abi.reals, abi.reals + abi.count);
  } else if (abi.type == STRETTO_STRING) {
    value.strings = from_abi(stretto_texts{abi.strings, abi.count});
  } else {
    value.integers.assign(abi.integers, abi.integers + abi.count);
  }
  return value;
}

// Borrows the value, and keeps its array of strings in `strings`.
inline stretto_value to_abi(const Value& value, TextsView& strings) {
  return {value.type,         value.is_list ? 1 : 0,       value.count(), value.integers.data(),
          value.reals.data(), strings(value.strings).items};
}

}  // namespace stretto
