// Text to expression. A mistake throws Error.
#pragma once

#include <string>
#include <vector>

#include "expression.hpp"

namespace stretto::formula {

struct Statement {
  std::string text;
  std::string target;  // the column that it sets; empty for a condition
  Expression value;    // an integer
  std::vector<std::string> columns_read;
};

// "column = expression"
Statement parse_assignment(const std::string& text);

Statement parse_condition(const std::string& text);

}  // namespace stretto::formula
