#include "expression.hpp"

#include <algorithm>
#include <numeric>

namespace stretto::formula {
namespace {

using Form = Expression::Form;

bool is_wanted(const Cell* wanted, std::size_t row) {
  return wanted == nullptr || wanted[row] != 0;
}

// Evaluates an operand in the rows for which needed(row) is true.
template <class Predicate>
const Cell* evaluate_where(Expression& parent, std::size_t index, const Table& table,
                           Predicate needed) {
  Expression& operand = parent.operands[index];
  if (operand.operands.empty()) return evaluate(operand, table);  // it cannot fail in any one row
  parent.operand_wanted.resize(table.rows());
  for (std::size_t row = 0; row < table.rows(); ++row) parent.operand_wanted[row] = needed(row);
  return evaluate(operand, table, parent.operand_wanted.data());
}

void choose(Expression& choice, const Table& table, const Cell* wanted, std::span<Cell> out) {
  const Cell* condition = evaluate(choice.operands[0], table, wanted);
  const auto branch = [&](std::size_t index, bool truth) {
    return evaluate_where(choice, index, table, [&](std::size_t row) {
      return is_wanted(wanted, row) && (condition[row] != 0) == truth;
    });
  };
  const Cell* if_true = branch(1, true);
  const Cell* if_false = branch(2, false);
  for (std::size_t row = 0; row < out.size(); ++row) {
    out[row] = condition[row] != 0 ? if_true[row] : if_false[row];
  }
}

void shift(Expression& shifted, const Table& table, const Cell* wanted, std::span<Cell> out) {
  const std::size_t rows = out.size();
  const std::size_t distance = std::min<std::size_t>(std::abs(shifted.number), rows);
  const std::size_t count = rows - distance;
  const std::size_t from = shifted.number < 0 ? 0 : distance;
  const std::size_t to = distance - from;
  const Cell* inside = evaluate_where(shifted, 0, table, [&](std::size_t row) {
    return row >= from && row < from + count && is_wanted(wanted, row - from + to);
  });
  const Cell* outside = evaluate_where(shifted, 1, table, [&](std::size_t row) {
    return (row < to || row >= to + count) && is_wanted(wanted, row);
  });
  std::copy_n(inside + from, count, out.data() + to);
  const std::size_t gap = shifted.number < 0 ? 0 : count;
  std::copy_n(outside + gap, distance, out.data() + gap);
}

void spread(Expression& end, const Table& table, const Cell* wanted, std::span<Cell> out) {
  const std::size_t source = end.form == Form::first ? 0 : out.size() - 1;
  const bool needed =
      wanted == nullptr || std::any_of(wanted, wanted + out.size(), std::identity());
  const Cell* values =
      evaluate_where(end, 0, table, [&](std::size_t row) { return needed && row == source; });
  std::ranges::fill(out, values[source]);
}

}  // namespace

const Cell* evaluate(Expression& expression, const Table& table, const Cell* wanted) {
  if (expression.form == Form::column) return table[expression.name].data();
  if (expression.values.size() < table.rows()) {
    expression.values.resize(table.rows(), expression.number);
  }
  const std::span out(expression.values.data(), table.rows());
  switch (expression.form) {
    case Form::constant:  // filled as its buffer grows
    case Form::column:
      break;
    case Form::row:
      std::iota(out.begin(), out.end(), Cell{0});
      break;
    case Form::row_count:
      std::ranges::fill(out, static_cast<Cell>(out.size()));
      break;
    case Form::ticks_per_quarter:
      std::ranges::fill(out, table.ticks_per_quarter);
      break;
    case Form::choice:
      choose(expression, table, wanted, out);
      break;
    case Form::shift:
      shift(expression, table, wanted, out);
      break;
    case Form::first:
    case Form::last:
      spread(expression, table, wanted, out);
      break;
    case Form::operation: {
      std::vector<Expression>& operands = expression.operands;
      const Cell* a = evaluate(operands[0], table, wanted);
      const Cell* b = operands.size() > 1 ? evaluate(operands[1], table, wanted) : nullptr;
      expression.kernel(a, b, wanted, out);
    }
  }
  return out.data();
}

}  // namespace stretto::formula
