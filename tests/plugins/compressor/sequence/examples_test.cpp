#include <numeric>

#include "plugins/compressor/sequence/sequences.hpp"

namespace stretto::test {

TEST_CASE("the coders print the paper's examples") {
  const host::InputBuffer text = sequence_of(letters("caabaabaabcccccb"));
  host::Compressor lz77 = coder("lz77", {{"window", 16}, {"lookahead", 8}});
  CHECK(lz77.encode(text.view()) == "(0,0,2)(0,2,1)(5,6,2)(7,4,1)");
  CHECK(lz77.size(text.view()) == 24);

  CHECK(coder("lz78").encode(text.view()) == "(x,2)(x,0)(1,1)(1,0)(x,1)(3,1)(0,2)(6,2)(4,ε)");
  CHECK(coder("lz78").size(text.view()) == 34);

  const host::InputBuffer banana = sequence_of(letters("banana"));
  CHECK(coder("bwt").encode(banana.view()) == "row 3\nalphabet 13 1 0\nindices 0 0 1 2 0 0");
  CHECK(coder("bwt").size(banana.view()) == 2 + 7 + 12);
  CHECK(coder("bwt", {{"huffman", true}}).encode(banana.view()) ==
        "row 3\nalphabet 13 1 0\nlengths 1 2 2\nbits 00101100");
}

TEST_CASE("without a window, a pointer is the distance to the nearest longest match") {
  CHECK(coder("lz77").encode(sequence_of(letters("abcabdabe")).view()) ==
        "(0,0,0)(0,0,1)(0,0,2)(3,2,3)(3,2,4)");
  CHECK(coder("lz77").encode(sequence_of({120, -1, 120, -1}, 2).view()) ==
        "(0,0,(120,-1))(0,0,(120,-1))");
}

TEST_CASE("a window must be larger than the lookahead") {
  CHECK_THROWS_WITH(coder("lz77", {{"window", 10}, {"lookahead", 10}}),
                    ContainsSubstring("larger than the lookahead"));
}

TEST_CASE("a faulty encoding is refused with the reason") {
  const auto [name, encoding, reason] = GENERATE(table<std::string, std::string, std::string>({
      {"lz77", "(0,0,5)(2,1,5)", "at byte 9 of the encoding: the pointer 2 is out of range"},
      {"lz77", "(0,1,5)", "the length 1 is out of range"},
      {"lz77", "(0,0,5", "expected ')'"},
      {"lz77", "(0,0,99999999999999999999)", "at most 64 bits"},
      {"lz78", "(0,5)", "the index 0 is out of range"},
      {"lz78", "(x,5)(0,ε)(x,6)", "only the last phrase"},
      {"bwt", "row 2 alphabet 5 indices 0 0", "too few indices"},
      {"bwt", "row 0 alphabet 5 5 indices 0 1", "repeats a point"},
      {"bwt", "row 0 alphabet 5 6 indices 1 0", "order of first appearance"},
      {"bwt", "row 0 alphabet 5", "expected a number"},
  }));
  CHECK_THROWS_WITH(coder(name).decode(encoding, 1), ContainsSubstring(reason));
}

TEST_CASE("a faulty Huffman code is refused with the reason") {
  host::Compressor bwt = coder("bwt", {{"huffman", true}});
  CHECK_THROWS_WITH(bwt.decode("row 0 alphabet 1 2 3 lengths 1 1 1 bits 0", 1),
                    ContainsSubstring("no prefix code"));
  CHECK_THROWS_WITH(bwt.decode("row 0 alphabet 1 2 3 lengths 1 2 2 bits 01", 1),
                    ContainsSubstring("expected a bit"));
}

TEST_CASE("LZ77 explains each row by its source and its share of the cost") {
  const std::vector<RowCost> rows = coder("lz77").explain(sequence_of(letters("abc")).view(),
                                                          sequence_of(letters("zbcd")).view());
  Column sources;
  std::vector<double> costs;
  for (const RowCost& row : rows) {
    sources.push_back(row.source);
    costs.push_back(row.cost);
  }
  CHECK(sources == Column{-1, 1, 2, -1});
  CHECK(costs == std::vector<double>{7, 2, 2, 2});
}

TEST_CASE("a piece's explained costs add up to its size") {
  host::Compressor lz77 =
      coder("lz77", {{"window", GENERATE(0, 30)}, {"cost", GENERATE("characters", "bits")}});
  const host::InputBuffer text = sequence_of(letters("aaacaabaabaabcccccb"));
  double total = 0;
  for (const RowCost& row : lz77.explain(sequence_of({}).view(), text.view())) total += row.cost;
  CHECK(total == Approx(lz77.size(text.view())));
}

TEST_CASE("LZ77's patterns join matches whose notes are alike") {
  const auto patterns_in = [](const Column& pitches) {
    Column onsets(pitches.size());
    std::iota(onsets.begin(), onsets.end(), 0);
    const Table notes = table_of({{"onset", onsets}, {"pitch", pitches}});
    return coder("lz77", {{"window", 500}, {"lookahead", 100}})
        .patterns(input_of(viewed(notes, {"ioi", "int"}), InputKind::sequence).view(), notes);
  };
  using Occurrences = std::vector<std::vector<std::uint64_t>>;

  CHECK(patterns_in({0, 1, 3, 6, 10}).empty());  // the first note matches only the null prefix

  // A theme, then transposed, then with its last note changed. A match omits the note that leads
  // in.
  const std::vector<Pattern> found = patterns_in({20, 21, 23, 26, 30, 35,  //
                                                  50, 51, 53, 56, 60, 65,  //
                                                  10, 11, 13, 16, 20, 40});
  REQUIRE(found.size() == 1);
  CHECK(found[0].occurrences ==
        Occurrences{{1, 2, 3, 4}, {1, 2, 3, 4, 5}, {7, 8, 9, 10, 11}, {13, 14, 15, 16}});
  CHECK(found[0].saving == 9 * 4 - 2 * 6);
}

}  // namespace stretto::test
