#include "support/catch.hpp"
#include "support/plugins.hpp"

namespace stretto::test {
namespace {

Table phrase() { return table_of({{"onset", {2, 4, 6, 7, 9}}, {"pitch", {23, 25, 23, 23, 25}}}); }

TEST_CASE("the paper's viewpoints rewrite one column, and keep the first row") {
  CHECK(column(viewed(phrase(), {"basic"}), "pitch") == Column{23, 25, 23, 23, 25});
  CHECK(column(viewed(phrase(), {"int"}), "pitch") == Column{23, 2, -2, 0, 2});
  CHECK(column(viewed(phrase(), {"int"}), "onset") == Column{2, 4, 6, 7, 9});
  CHECK(column(viewed(phrase(), {"int0"}), "pitch") == Column{23, 2, 0, 0, 2});
  CHECK(column(viewed(phrase(), {"pp"}), "pitch") == Column{23, 25, -2, -1, -3});
  CHECK(column(viewed(phrase(), {"ioi"}), "onset") == Column{2, 2, 2, 1, 2});
  CHECK(column(viewed(phrase(), {"ioi", "ioi"}), "onset") == Column{2, 0, 0, -1, 1});
}

TEST_CASE("oip does not take the first onset for an interval") {
  CHECK(column(viewed(phrase(), {"oip"}), "onset") == Column{2, 2, -1, 1, -2});
}

TEST_CASE("the paper's viewpoints take an empty piece") {
  const Table empty = table_of({{"onset", {}}, {"pitch", {}}});
  CHECK(viewed(empty, {"basic", "int", "int0", "pp", "ioi", "oip"}).rows() == 0);
}

TEST_CASE("a missing column and an overflow are errors") {
  CHECK_THROWS_WITH(viewed(table_of({{"onset", {0}}}), {"int"}), ContainsSubstring("'pitch'"));
  CHECK_THROWS_WITH(viewed(table_of({{"pitch", {INT64_MIN, 1}}}), {"int"}),
                    ContainsSubstring("64 bits"));
}

}  // namespace
}  // namespace stretto::test
