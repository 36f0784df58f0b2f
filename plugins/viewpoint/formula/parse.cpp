// muparser reads the text. It computes in doubles and a row at a time, so its bytecode is not run,
// but turned into an Expression, which is exact and works on whole columns.
#include "parse.hpp"

#include <muParserBase.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <deque>
#include <map>

#include "build.hpp"

namespace stretto::formula {
namespace {

// It bounds the depth of recursion, and the number of buffers.
constexpr std::size_t longest_formula = 1000;

// The length of the number at the start of a text, or 0. A sign is an operator.
std::size_t number_length(std::string_view text) {
  if (text.empty() || std::strchr("0123456789.", text[0]) == nullptr) return 0;
  double ignored = 0;
  return std::from_chars(text.begin(), text.end(), ignored).ptr - text.begin();
}

Expression literal(std::string_view text) {
  text = text.substr(0, number_length(text));
  const bool is_integer = text.find_first_of(".eE") == std::string_view::npos;
  Cell integer = 0;
  double real = 0;
  const std::from_chars_result read = is_integer
                                          ? std::from_chars(text.begin(), text.end(), integer)
                                          : std::from_chars(text.begin(), text.end(), real);
  if (read.ec != std::errc() || real >= 0x1p53) {
    throw Error("overflow: " + std::string(text) + " is out of range");
  }
  if (is_integer) return {.number = integer};
  return {.type = Type::real, .number = std::bit_cast<Cell>(real)};
}

class Grammar final : public mu::ParserBase {
 public:
  Grammar() {
    Init();
    EnableOptimizer(false);
    AddValIdent(find_number);
    SetVarFactory(add_variable, this);
  }

  Statement parse(const std::string& text) {
    try {
      SetExpr(text);
      Eval();  // the only way to get bytecode
    } catch (const mu::ParserError& error) {
      throw stretto::Error(explained(error, text));
    }
    if (GetNumResults() != 1) throw stretto::Error("a comma lies outside any function");
    statement_.text = text;
    for (const mu::SToken& token : std::span(GetByteCode().GetBase(), GetByteCode().GetSize())) {
      if (token.Cmd != mu::cmEND && !statement_.target.empty()) {
        throw stretto::Error("'=' may come only once, after the column's name; '==' compares");
      }
      take(token);
    }
    statement_.value = std::move(stack_.back());
    return std::move(statement_);
  }

 private:
  void InitCharSets() override {
    DefineNameChars("0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    DefineOprtChars("%");
    DefineInfixOprtChars("-!");
  }

  void InitConst() override {}

  void InitFun() override {
    for (std::string_view& name : functions_) {
      DefineFunUserData(
          std::string(name), +[](void*, const double*, int) { return 0.0; }, &name);
    }
  }

  // A prefix operator is known by what it returns.
  void InitOprt() override {
    DefineOprt(
        "%", [](double, double) { return 0.0; }, mu::prMUL_DIV);
    DefineInfixOprt("-", [](double) { return double{'-'}; });
    DefineInfixOprt("!", [](double) { return double{'!'}; });
  }

  // A number's value is its position in the text, since a double would lose digits.
  static int find_number(const char* rest, int* position, double* value) {
    const std::size_t length = number_length(rest);
    *value = *position;
    *position += static_cast<int>(length);
    return length > 0 ? 1 : 0;
  }

  static double* add_variable(const char* name, void* grammar) {
    auto& self = *static_cast<Grammar*>(grammar);
    double* slot = &self.slots_.emplace_back();
    self.variables_[slot] = name;
    return slot;
  }

  std::string explained(const mu::ParserError& error, const std::string& text) const {
    if (error.GetCode() != mu::ecUNEXPECTED_PARENS || error.GetToken() != "(" || slots_.empty()) {
      return error.GetMsg();
    }
    const std::string& name = variables_.at(&slots_.back());
    if (text.find(name + "(") == std::string::npos) return error.GetMsg();
    std::string message = "unknown function '" + name + "'; the functions are";
    for (const std::string_view known : functions_) (message += ' ') += known;
    return message;
  }

  void reduce(std::string_view name, int count) {
    std::vector<Expression> operands(std::make_move_iterator(stack_.end() - count),
                                     std::make_move_iterator(stack_.end()));
    stack_.resize(stack_.size() - count);
    stack_.push_back(call(name, std::move(operands)));
  }

  void take_function(const mu::SToken& token) {
    const int count = token.Fun.argc;  // negative for a function that takes any number
    if (count < 0) {
      reduce(*static_cast<const std::string_view*>(token.Fun.cb._pUserData), -count);
    } else if (count == 1) {
      reduce(token.Fun.cb.call_fun<1>(0.0) == '-' ? "-" : "!", 1);
    } else {
      reduce("%", 2);
    }
  }

  void take(const mu::SToken& token) {
    switch (token.Cmd) {
      case mu::cmVAL:
        stack_.push_back(literal(statement_.text.c_str() + static_cast<int>(token.Val.data2)));
        break;
      case mu::cmVAR:
        stack_.push_back(variable(variables_.at(token.Val.ptr)));
        break;
      case mu::cmFUNC:
        take_function(token);
        break;
      case mu::cmASSIGN:
        statement_.target = variables_.at(token.Oprt.ptr);
        break;
      case mu::cmENDIF:
        reduce("?:", 3);
        break;
      case mu::cmIF:
      case mu::cmELSE:
      case mu::cmEND:
        break;
      default:
        reduce(GetOprtDef()[token.Cmd], 2);
    }
  }

  std::vector<std::string_view> functions_ = function_names();
  std::deque<double> slots_;
  std::map<const double*, std::string> variables_;
  std::vector<Expression> stack_;
  Statement statement_;
};

void list_columns(const Expression& expression, std::vector<std::string>& columns) {
  if (expression.form == Expression::Form::column) columns.push_back(expression.name);
  for (const Expression& operand : expression.operands) list_columns(operand, columns);
}

Statement parse_statement(const std::string& text) {
  if (text.size() > longest_formula) {
    throw Error("a formula may have at most " + std::to_string(longest_formula) + " characters");
  }
  Statement statement = Grammar().parse(text);
  list_columns(statement.value, statement.columns_read);
  return statement;
}

}  // namespace

Statement parse_assignment(const std::string& text) {
  Statement statement = parse_statement(text);
  const std::string& target = statement.target;
  if (target.empty()) throw Error("write it as 'column = expression'");
  if (target == "note" || variable(target).form != Expression::Form::column) {
    throw Error("'" + target + "' cannot be set");
  }
  statement.value = as_integer(std::move(statement.value));
  return statement;
}

Statement parse_condition(const std::string& text) {
  Statement statement = parse_statement(text);
  if (!statement.target.empty()) throw Error("a condition sets no column; '==' compares");
  statement.value = as_condition(std::move(statement.value));
  return statement;
}

}  // namespace stretto::formula
