#include "operations.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <stretto/error.hpp>

namespace stretto::formula {
namespace {

// From here on, a double cannot tell an integer from its neighbour.
constexpr Cell exact_limit = Cell{1} << 53;

[[noreturn]] void overflow() { throw Error("overflow: the result does not fit in 64 bits"); }
[[noreturn]] void inexact() { throw Error("overflow: real arithmetic is exact only below 2^53"); }
[[noreturn]] void division_by_zero() { throw Error("division by zero"); }

Cell add(Cell a, Cell b) {
  if (__builtin_add_overflow(a, b, &a)) overflow();
  return a;
}

Cell subtract(Cell a, Cell b) {
  if (__builtin_sub_overflow(a, b, &a)) overflow();
  return a;
}

Cell multiply(Cell a, Cell b) {
  if (__builtin_mul_overflow(a, b, &a)) overflow();
  return a;
}

Cell floor_divide(Cell a, Cell b) {
  if (b == 0) division_by_zero();
  if (b == -1) return subtract(0, a);
  return a / b - Cell{a % b != 0 && (a < 0) != (b < 0)};
}

Cell modulo(Cell a, Cell b) {
  if (b == 0) division_by_zero();
  const Cell rest = b == -1 ? 0 : a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

Cell power(Cell base, Cell exponent) {
  if (exponent < 0) throw Error("a negative power needs a real base, such as 2.0");
  Cell result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result = multiply(result, base);
    if (exponent > 1) base = multiply(base, base);
  }
  return result;
}

Cell magnitude(Cell a) { return a < 0 ? subtract(0, a) : a; }

double to_real(Cell a) {
  if (a <= -exact_limit || a >= exact_limit) inexact();
  return static_cast<double>(a);
}

double divide(double a, double b) {
  if (b == 0) division_by_zero();
  return a / b;
}

double logarithm(double a) {
  if (a <= 0) throw Error("log2 of a number that is not positive");
  return std::log2(a);
}

Cell round_down(double a) { return static_cast<Cell>(std::floor(a)); }
Cell round_up(double a) { return static_cast<Cell>(std::ceil(a)); }
Cell round_half_up(double a) { return round_down(a) + Cell{a - std::floor(a) >= 0.5}; }

Cell to_cell(std::integral auto value) { return value; }
Cell to_cell(double value) {
  if (std::isnan(value)) throw Error("the result is not a real number");
  if (std::abs(value) >= exact_limit) inexact();
  return std::bit_cast<Cell>(value);
}

template <class Operand, auto compute>
void kernel(const Cell* a, const Cell* b, const Cell* wanted, std::span<Cell> out) {
  std::size_t row = 0;
  try {
    for (; row < out.size(); ++row) {
      if (wanted != nullptr && wanted[row] == 0) continue;
      const auto first = std::bit_cast<Operand>(a[row]);
      if constexpr (std::is_invocable_v<decltype(compute), Operand>) {
        out[row] = to_cell(compute(first));
      } else {
        out[row] = to_cell(compute(first, std::bit_cast<Operand>(b[row])));
      }
    }
  } catch (Error& error) {
    throw std::move(error).at_row(row);
  }
}

template <auto compute>
constexpr Kernel integers = kernel<Cell, compute>;
template <auto compute>
constexpr Kernel reals = kernel<double, compute>;

template <auto compute>
constexpr Operation on_both(std::string_view name, std::size_t operand_count, Type real_result) {
  return {name, operand_count, integers<compute>, reals<compute>, real_result};
}

constexpr auto same = [](Cell a) { return a; };
constexpr auto negate = [](Cell a) { return subtract(0, a); };
constexpr auto sign = [](auto a) { return Cell{a > 0} - Cell{a < 0}; };
constexpr auto lesser = [](auto a, auto b) { return std::min(a, b); };
constexpr auto greater = [](auto a, auto b) { return std::max(a, b); };
constexpr auto real_magnitude = [](double a) { return std::abs(a); };
constexpr auto real_power = [](double a, double b) { return std::pow(a, b); };
constexpr auto square_root = [](double a) { return std::sqrt(a); };

constexpr auto all_operations = std::to_array<Operation>({
    {"+", 2, integers<add>, reals<std::plus{}>},
    {"-", 2, integers<subtract>, reals<std::minus{}>},
    {"*", 2, integers<multiply>, reals<std::multiplies{}>},
    {"/", 2, nullptr, reals<divide>},
    {"%", 2, integers<modulo>, nullptr},
    {"^", 2, integers<power>, reals<real_power>},
    {"-", 1, integers<negate>, reals<std::negate{}>},
    on_both<std::logical_not{}>("!", 1, Type::integer),
    on_both<std::less{}>("<", 2, Type::integer),
    on_both<std::less_equal{}>("<=", 2, Type::integer),
    on_both<std::greater{}>(">", 2, Type::integer),
    on_both<std::greater_equal{}>(">=", 2, Type::integer),
    on_both<std::equal_to{}>("==", 2, Type::integer),
    on_both<std::not_equal_to{}>("!=", 2, Type::integer),
    {"abs", 1, integers<magnitude>, reals<real_magnitude>},
    on_both<sign>("sign", 1, Type::integer),
    on_both<lesser>("min", 2, Type::real),
    on_both<greater>("max", 2, Type::real),
    {"div", 2, integers<floor_divide>, nullptr},
    {"mod", 2, integers<modulo>, nullptr},
    {"round", 1, integers<same>, reals<round_half_up>, Type::integer},
    {"floor", 1, integers<same>, reals<round_down>, Type::integer},
    {"ceil", 1, integers<same>, reals<round_up>, Type::integer},
    {"log2", 1, nullptr, reals<logarithm>},
    {"sqrt", 1, nullptr, reals<square_root>},
});

}  // namespace

std::span<const Operation> operations() { return all_operations; }

Kernel integer_to_real() { return integers<to_real>; }

}  // namespace stretto::formula
