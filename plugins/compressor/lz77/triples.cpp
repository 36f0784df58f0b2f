#include "compressor/lz77/triples.hpp"

#include "compressor/common/symbols/notation.hpp"

namespace stretto::symbols {

std::size_t Triples::total(const Text& text, std::size_t position,
                           std::span<const Match> matches) const {
  std::size_t sum = 0;
  for (const Match match : matches) {
    sum += match_cost(match, position) + cost.point(text.point_at(position + match.length));
    position += match.length + 1;
  }
  return sum;
}

std::string Triples::write(const Text& text, std::span<const Match> matches) const {
  std::string encoding;
  std::size_t position = 0;
  for (const Match match : matches) {
    encoding += '(' + std::to_string(pointer(match)) + ',' + std::to_string(match.length) + ',' +
                written(text.point_at(position + match.length)) + ')';
    position += match.length + 1;
  }
  return encoding;
}

std::vector<std::int64_t> Triples::read(std::string_view encoding, std::size_t width) const {
  Scanner scanner(encoding, width);
  std::vector<std::int64_t> values;
  while (!scanner.at_end()) {
    const std::size_t position = values.size() / width;
    scanner.expect("(");
    const std::size_t place =
        scanner.index("pointer", search.has_window() ? search.dictionary : position + 1);
    const std::size_t distance = search.has_window() ? search.dictionary - place : place;
    scanner.expect(",");
    const std::size_t length = scanner.index("length", distance == 0 ? 1 : search.longest + 1);
    for (std::size_t row = position; row < position + length; ++row) {
      if (row < distance) {
        values.resize(values.size() + width);
      } else {
        scanner.repeat_point(values, row - distance);
      }
    }
    scanner.expect(",");
    scanner.append_point(values);
    scanner.expect(")");
  }
  return values;
}

}  // namespace stretto::symbols
