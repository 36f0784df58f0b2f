#include <rapidcheck.h>

#include <cmath>
#include <functional>

#include "plugins/compressor/sequence/plain_coders.hpp"
#include "plugins/compressor/sequence/sequences.hpp"

namespace stretto::test {
namespace {

// A coder with its parameters, and the plain coder that it must equal.
struct Variant {
  std::string name;
  std::size_t window = 0;
  std::size_t lookahead = 0;
  bool huffman = false;
  bool in_bits = false;

  host::Compressor make() const {
    Settings settings{{"cost", in_bits ? "bits" : "characters"}};
    if (name == "lz77")
      settings.insert(settings.end(), {{"window", window}, {"lookahead", lookahead}});
    if (name == "bwt") settings.push_back({"huffman", huffman});
    return coder(name, settings);
  }

  template <std::size_t Width>
  std::size_t plain_size_of(const Input& input) const {
    const plain::Points<Width> points = plain::points_of<Width>(input);
    if (name == "lz77") return plain::lz77(points, window, lookahead, in_bits);
    return name == "lz78" ? plain::lz78(points, in_bits) : plain::bwt(points, huffman, in_bits);
  }

  double plain_size(const Input& input) const {
    const std::size_t width = input.column_count();
    return static_cast<double>(width == 1   ? plain_size_of<1>(input)
                               : width == 2 ? plain_size_of<2>(input)
                                            : plain_size_of<5>(input));
  }
};

// Sizes on both sides of each point where a coder changes method.
constexpr std::array<std::size_t, 14> telling_sizes{0,   1,   2,   5,   20,  63,  64,
                                                    127, 128, 255, 256, 511, 512, 700};

using Property = std::function<void(const Variant&, const std::vector<host::InputBuffer>&)>;

bool holds_for_random_pieces(const std::string& name, const Property& property) {
  return rc::check([&] {
    std::minstd_rand random(*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<unsigned>()));
    const auto any_size = [&] { return telling_sizes[random() % telling_sizes.size()]; };
    Variant variant{name, any_size(), 1 + any_size(), random() % 2 == 0, random() % 2 == 0};
    variant.window =
        variant.window == 0 || random() % 2 == 0 ? 0 : variant.window + variant.lookahead;
    const std::size_t width = std::array{1, 2, 5}[random() % 3];
    std::vector<host::InputBuffer> pieces;
    for (const std::size_t rows : {any_size(), any_size(), std::size_t{random() % 40}}) {
      pieces.push_back(sequence_of(random_points(random, rows, width), width));
    }
    property(variant, pieces);
  });
}

}  // namespace

TEST_CASE("each coder's size is that of the plain coder, and its encoding decodes") {
  const std::string name = GENERATE("lz77", "lz78", "bwt");
  CHECK(holds_for_random_pieces(name, [](const Variant& variant, const auto& pieces) {
    host::Compressor compressor = variant.make();
    for (const host::InputBuffer& piece : pieces) {
      const Input input = piece.view();
      RC_ASSERT(compressor.size(input) == variant.plain_size(input));
      const Column decoded = compressor.decode(compressor.encode(input), input.column_count());
      RC_ASSERT(std::ranges::equal(decoded, input.values()));
    }
  }));
}

TEST_CASE("the size of a pair is that of the two joined") {
  const std::string name = GENERATE("lz77", "lz78", "bwt");
  CHECK(holds_for_random_pieces(name, [](const Variant& variant, const auto& pieces) {
    host::Compressor compressor = variant.make();
    const std::vector<double> sizes = pair_sizes(compressor, pieces);
    host::InputBuffer joined = pieces[0];
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      joined.assign_joined(pieces[i / pieces.size()], pieces[i % pieces.size()]);
      RC_ASSERT(sizes[i] == compressor.size(joined.view()));
    }
  }));
}

TEST_CASE("sizes in bits obey Kraft's inequality, as those of a real code must") {
  const Variant variant = GENERATE(Variant{"lz77", 0, 10}, Variant{"lz77", 6, 4}, Variant{"lz78"},
                                   Variant{"bwt"}, Variant{"bwt", 0, 0, true});
  Variant in_bits = variant;
  in_bits.in_bits = true;
  host::Compressor compressor = in_bits.make();
  // The length's own code takes its share, and the texts of that length must fit in the rest.
  for (std::size_t length = 0; length <= 6; ++length) {
    double sum = 0;
    Column text(length);
    for (int number = 0; number < std::pow(3, length); ++number) {
      for (int i = 0, rest = number; i < std::ssize(text); ++i, rest /= 3) text[i] = rest % 3 - 1;
      sum += std::exp2(-compressor.size(sequence_of(text).view()));
    }
    CHECK(sum <= std::exp2(-static_cast<double>(plain::Size::gamma(length))));
  }
}

TEST_CASE("long pieces decode, and size the same alone and in pairs") {
  const Variant variant = GENERATE(Variant{"lz77", 0, 100'000}, Variant{"lz77", 50'000, 20},
                                   Variant{"lz78"}, Variant{"bwt", 0, 0, true});
  std::minstd_rand random(1);
  Column values(20'000, 7);
  std::generate(values.begin() + 10'000, values.end(), [&] { return random() % 3000; });
  host::Compressor compressor = variant.make();
  const host::InputBuffer piece = sequence_of(values);
  CHECK(compressor.decode(compressor.encode(piece.view()), 1) == values);
  host::InputBuffer twice = piece;
  twice.assign_joined(piece, piece);
  CHECK(pair_sizes(compressor, {piece}).at(0) == compressor.size(twice.view()));
}

}  // namespace stretto::test
