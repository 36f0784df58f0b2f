// Any text is either a formula or an Error, and so is its value on extreme notes.
#include "viewpoint/formula/parse.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  stretto::Table table(5);
  std::ranges::copy(std::initializer_list<std::int64_t>{7, INT64_MIN, 0, -1, INT64_MAX},
                    table.add("x").begin());
  std::ranges::copy(std::initializer_list<std::int64_t>{2, -1, 3, 0, 64}, table.add("y").begin());
  try {
    stretto::formula::Statement statement = stretto::formula::parse_assignment({data, size});
    stretto::formula::evaluate(statement.value, table);
  } catch (const stretto::Error&) {
    return 0;
  }
  return 0;
}
