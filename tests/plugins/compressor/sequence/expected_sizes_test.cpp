#include <sstream>

#include "plugins/compressor/sequence/sequences.hpp"
#include "support/data.hpp"

namespace stretto::test {
namespace {

// Each column is named after its chain: the coder, then the viewpoints.
template <class PieceOfRow>
void check_expected_sizes(std::string_view file, std::size_t row_count, PieceOfRow piece_of) {
  const auto rows = data_rows(file);
  REQUIRE(rows.size() == row_count);
  int chains = 0;
  for (const auto& [chain, first_size] : rows[0]) {
    if (!chain.starts_with("lz7") && !chain.starts_with("bwt")) continue;
    std::vector<std::string> words;
    std::istringstream parts(chain);
    for (std::string word; std::getline(parts, word, '-');) words.push_back(word);
    host::Compressor compressor = coder(
        words[0], words[0] == "lz77" ? Settings{{"window", 100}, {"lookahead", 10}} : Settings{});
    int wrong = 0;
    for (const auto& row : rows) {
      const Table view = viewed(piece_of(row), {words.begin() + 1, words.end()});
      wrong +=
          compressor.size(input_of(view, InputKind::sequence).view()) != std::stod(row.at(chain));
    }
    CAPTURE(chain);
    CHECK(wrong == 0);
    ++chains;
  }
  CHECK(chains == 12);
}

}  // namespace

TEST_CASE("the MTC-ANN melodies have their expected sizes", "[data]") {
  check_expected_sizes("expected/mtc-ann-sizes.csv", 360,
                       [](const auto& row) { return mtc_ann().at(row.at("piece")); });
}

TEST_CASE("pairs of MTC-ANN melodies have their expected sizes", "[data]") {
  check_expected_sizes("expected/mtc-ann-pair-sizes.csv", 600, [](const auto& row) {
    return joined_pieces(mtc_ann().at(row.at("first")), mtc_ann().at(row.at("second")));
  });
}

}  // namespace stretto::test
