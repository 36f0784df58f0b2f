#include <stretto/compressor.hpp>

#include "compressor/bwt/huffman.hpp"
#include "compressor/bwt/transform.hpp"
#include "compressor/common/symbols/cost.hpp"

namespace stretto::symbols {
namespace {

std::string listed(Symbols numbers) {
  std::string text;
  for (const Id number : numbers) text += ' ' + std::to_string(number);
  return text;
}

class Bwt {
 public:
  using Piece = PreparedText;

  static Description describe() {
    return {"bwt",
            "1",
            "The Burrows-Wheeler transform, then move-to-front coding",
            {{"huffman", false, "Code the move-to-front indices with a Huffman code"},
             Cost::parameter()}};
  }

  explicit Bwt(const Context& context)
      : host_(context.host),
        uses_huffman_(context.boolean("huffman")),
        cost_(context),
        transform_(context.host) {}

  CompressorTraits traits() const { return cost_.traits(); }

  double size(const Input& input) {
    text_.assign(input);
    return size_of_text();
  }

  Piece prepare(const Input& input) { return text_.prepare(input); }
  void set_first(const Piece& first) { text_.set_first(first); }

  double size_pair(const Piece& second) {
    text_.set_second(second);
    return size_of_text();
  }

  std::string encode(const Input& input) {
    if (input.rows() == 0) return {};
    text_.assign(input);
    const Transformed transformed = transform_(text_);
    std::string encoding = "row " + std::to_string(transformed.row) + "\nalphabet";
    Id met = 0;
    for (std::size_t i = 0; i < input.rows(); ++i) {
      if (transformed.indices[i] != met) continue;
      encoding += ' ' + written(text_.alphabet().point(transformed.last_column[i]));
      ++met;
    }
    if (!uses_huffman_) return encoding + "\nindices" + listed(transformed.indices);
    huffman_.fit(transformed.indices, met);
    return encoding + "\nlengths" + listed(huffman_.lengths()) + "\nbits " +
           huffman_bits(huffman_.lengths(), transformed.indices);
  }

  std::vector<std::int64_t> decode(std::string_view encoding, std::size_t width) {
    Scanner scanner(encoding, width);
    if (scanner.at_end()) return {};
    scanner.expect("row");
    const std::size_t row = scanner.index("row", longest_text);
    scanner.expect("alphabet");
    std::vector<std::int64_t> points;
    while (!scanner.accept(uses_huffman_ ? "lengths" : "indices")) scanner.append_point(points);

    std::vector<Id> symbols(points.size() / width);
    Alphabet alphabet;
    alphabet.reset(width);
    alphabet.add(points.data(), symbols.size(), symbols.data());
    if (alphabet.size() != symbols.size()) scanner.fail("the alphabet repeats a point");

    const std::vector<Id> indices = read_indices(scanner, alphabet.size());
    if (row >= indices.size()) scanner.fail("there are too few indices for the row");
    std::vector<std::int64_t> values;
    for (const Id symbol : restore_text(row, alphabet, indices, host_)) {
      values.insert(values.end(), alphabet.point(symbol).begin(), alphabet.point(symbol).end());
    }
    return values;
  }

 private:
  double size_of_text() {
    const std::size_t length = text_.symbols().size();
    if (length == 0) return static_cast<double>(cost_.count(0));
    const Transformed transformed = transform_(text_);
    const Alphabet& alphabet = text_.alphabet();
    std::size_t total = cost_.count(length) + cost_.bounded(transformed.row, length - 1) +
                        cost_.count(alphabet.size());
    for (Id symbol = 0; symbol < alphabet.size(); ++symbol) {
      total += cost_.point(alphabet.point(symbol));
    }
    if (uses_huffman_) {
      huffman_.fit(transformed.indices, alphabet.size());
      const std::size_t separator = cost_.in_bits() ? 0 : 1;
      total += huffman_.total_bits() + separator;
    }
    for (const Id number : uses_huffman_ ? huffman_.lengths() : transformed.indices) {
      total += cost_.natural(number);
    }
    return static_cast<double>(total);
  }

  std::vector<Id> read_indices(Scanner& scanner, std::size_t alphabet_size) const {
    std::vector<Id> indices;
    if (uses_huffman_) {
      std::vector<Id> lengths(alphabet_size);
      for (Id& length : lengths) {
        length = static_cast<Id>(scanner.index("code length", overlong_code_word));
      }
      scanner.expect("bits");
      indices = read_huffman_bits(lengths, scanner);
    }
    while (!scanner.at_end()) {
      indices.push_back(static_cast<Id>(scanner.index("index", alphabet_size)));
    }
    if (indices.size() > longest_text) scanner.fail("there are too many indices");
    Id met = 0;
    for (const Id index : indices) {
      if (index > met) scanner.fail("the alphabet is not in order of first appearance");
      if (index == met) ++met;
    }
    return indices;
  }

  Host host_;
  bool uses_huffman_;
  Cost cost_;
  Text text_;
  Transformer transform_;
  HuffmanCode huffman_;
};

}  // namespace
}  // namespace stretto::symbols

STRETTO_EXPORT(stretto::compressor<stretto::symbols::Bwt>)
