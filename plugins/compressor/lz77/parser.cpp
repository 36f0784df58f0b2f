#include "compressor/lz77/parser.hpp"

namespace stretto::symbols {

std::span<const Match> Parser::parse(const Text& text, std::size_t start) {
  const Symbols symbols = text.symbols();
  const Id alphabet_size = text.alphabet().size();
  Match* matches = room_in(matches_, symbols.size() - start);
  if (!search_.has_window() || start >= search_.dictionary) {
    const std::size_t reach = search_.reach(start);
    return {matches, parse_symbols(symbols.subspan(start - reach), reach, alphabet_size)};
  }

  // No match is longer than this, so the first of these nulls can stand for all before it.
  const std::size_t nulls =
      std::min<std::size_t>({search_.dictionary, search_.longest, symbols.size()});
  Id* padded = room_in(padded_, nulls + symbols.size());
  const Id null = std::min(text.alphabet().symbol_of_origin(), alphabet_size);
  std::ranges::copy(symbols, std::fill_n(padded, nulls, null));
  const std::span parsed(
      matches, parse_symbols({padded, nulls + symbols.size()}, nulls + start, alphabet_size + 1));
  std::size_t position = nulls + start;
  for (Match& match : parsed) {
    if (match.distance == position && match.length != 0) match.distance = search_.dictionary;
    position += match.length + 1;
  }
  return parsed;
}

std::vector<Match> Parser::all_matches(const Text& text) {
  suffixes_.reset(text.symbols(), text.alphabet().size(), search_);
  std::vector<Match> matches(text.symbols().size());
  for (Id position = 0; position < matches.size(); ++position) {
    matches[position] = suffixes_.at(position);
  }
  return matches;
}

std::size_t Parser::parse_symbols(Symbols symbols, std::size_t start, Id alphabet_size) {
  const std::size_t reach = search_.reach(symbols.size());
  Match* matches = matches_.data();
  if (reach < near_.bits) return near_.parse(symbols, start, alphabet_size, search_, matches);
  if (reach < far_.bits) return far_.parse(symbols, start, alphabet_size, search_, matches);
  suffixes_.reset(symbols, alphabet_size, search_);
  std::size_t count = 0;
  for (auto position = static_cast<Id>(start); position < symbols.size(); ++count) {
    matches[count] = suffixes_.at(position);
    position += matches[count].length + 1;
  }
  return count;
}

}  // namespace stretto::symbols
