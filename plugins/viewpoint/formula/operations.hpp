// The arithmetic of formulas, a whole column at a time. Every result is exact or an error.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace stretto::formula {

enum class Type { integer, real };

// An integer, or the bits of a double.
using Cell = std::int64_t;

// Fills `out` from one operand or two. Where `wanted` is given, it skips the rows in which that
// is zero, so a branch that is not taken cannot fail. Throws Error, naming the row.
using Kernel = void (*)(const Cell* a, const Cell* b, const Cell* wanted, std::span<Cell> out);

struct Operation {
  std::string_view name;
  std::size_t operand_count;
  Kernel on_integers;  // gives an integer; null if the operands must first become reals
  Kernel on_reals;     // null if it takes only integers
  Type real_result = Type::real;
};

// Operators and functions.
std::span<const Operation> operations();

Kernel integer_to_real();

}  // namespace stretto::formula
