#include "support/catch.hpp"
#include "support/plugins.hpp"

namespace stretto::test {
namespace {

using Bytes = std::vector<int>;

Bytes bytes_of(const std::string& name, const Column& values) {
  const host::InputBuffer input = input_of(table_of({{name, values}}), InputKind::bytes, {name});
  return {input.view().bytes().begin(), input.view().bytes().end()};
}

Column values_of(const host::InputBuffer& input) {
  return {input.view().values().begin(), input.view().values().end()};
}

TEST_CASE("small values are one byte, and others an escape and a zigzag LEB128") {
  CHECK(bytes_of("pitch", {-64, 0, 190}) == Bytes{0, 64, 254});
  CHECK(bytes_of("pitch", {191}) == Bytes{255, 0xFE, 0x02});
  CHECK(bytes_of("pitch", {-65}) == Bytes{255, 0x81, 0x01});
  CHECK(bytes_of("pitch", {INT64_MIN}).size() == 11);
  CHECK(host::encoded_length(191) == 3);
}

TEST_CASE("a plain file passes unchanged") {
  CHECK(bytes_of("byte", {0, 191, 255}) == Bytes{0, 191, 255});
}

TEST_CASE("a sequence keeps its rows, and a set sorts and merges them") {
  const Table table = table_of({{"onset", {5, 0, 5, 5}}, {"pitch", {2, 9, 1, 2}}});
  CHECK(values_of(input_of(table, InputKind::sequence)) == Column{5, 2, 0, 9, 5, 1, 5, 2});
  const host::InputBuffer set = input_of(table, InputKind::set);
  CHECK(values_of(set) == Column{0, 9, 5, 1, 5, 2});
  CHECK(set.merged_rows());
  CHECK(set.point_of(0) == 2);
  CHECK(set.point_of(3) == 2);
  CHECK(set.point_of(1) == 0);
}

}  // namespace
}  // namespace stretto::test
