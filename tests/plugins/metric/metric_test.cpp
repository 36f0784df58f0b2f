#include "support/catch.hpp"
#include "support/plugins.hpp"

namespace stretto::test {
namespace {

using Reals = std::vector<double>;

// The whole matrix, a row to a block, with a state for each block.
Reals matrix_of(std::string_view name, const std::string& order, const Reals& sizes,
                const Reals& joint) {
  host::Metric metric(setup(host::Kind::metric, name, {{"order", order}}));
  const std::size_t count = sizes.size();
  Reals transposed;
  for (std::size_t i = 0; i < joint.size(); ++i) {
    transposed.push_back(joint[i % count * count + i / count]);
  }
  const auto block = [&](std::size_t row) {
    const double* backward = metric.both_orders() ? &transposed[row * count] : nullptr;
    return stretto_block{sizeof(stretto_block), 1,       count, row, 0, &sizes[row], sizes.data(),
                         &joint[row * count],   backward};
  };
  Reals state = metric.initial_state();
  for (std::size_t row = 0; row < count && !state.empty(); ++row) {
    Reals part = metric.initial_state();
    metric.accumulate(block(row), part);
    metric.merge(state, part);
  }
  Reals distances(joint.size());
  for (std::size_t row = 0; row < count; ++row) {
    metric.distances(block(row), state, std::span(distances).subspan(row * count, count));
  }
  return distances;
}

TEST_CASE("the metrics follow their definitions") {
  const Reals sizes{8, 16};
  const Reals joint{10, 18, 22, 16};
  CHECK(matrix_of("ncd", "forward", sizes, joint) == Reals{0.25, 0.625, 0.875, 0});
  CHECK(matrix_of("ncd", "both", sizes, joint) == Reals{0.25, 0.75, 0.75, 0});
  CHECK(matrix_of("cdm", "both", sizes, joint) == Reals{0.625, 20.0 / 24, 20.0 / 24, 0.5});
  CHECK(matrix_of("clm", "both", sizes, joint) == Reals{0.4, 0.8, 0.8, 0});
}

TEST_CASE("ccd takes its range from different pieces only") {
  CHECK(matrix_of("ccd", "forward", {8, 8, 8}, {8, 10, 12, 14, 20, 11, 13, 12, 9}) ==
        Reals{0, 0, 0.5, 1, 1, 0.25, 0.75, 0.5, 0});
  CHECK(matrix_of("ccd", "both", {8, 8}, {8, 12, 12, 8}) == Reals{0, 0, 0, 0});
  CHECK(matrix_of("ccd", "both", {8}, {9}) == Reals{0});
}

TEST_CASE("sizes of zero give the ends of each metric's range") {
  const Reals joint{0, 3, 3, 0};
  CHECK(matrix_of("ncd", "both", {0, 0}, joint) == Reals{0, 1, 1, 0});
  CHECK(matrix_of("cdm", "both", {0, 0}, joint) == Reals{0.5, 1, 1, 0.5});
  CHECK(matrix_of("clm", "both", {0, 0}, Reals(4)) == Reals(4));
  CHECK(matrix_of("ccd", "both", {0, 0}, Reals(4)) == Reals(4));
}

}  // namespace
}  // namespace stretto::test
