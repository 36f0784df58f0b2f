#include <stretto/compressor.hpp>

#include "compressor/common/symbols/cost.hpp"
#include "compressor/common/symbols/notation.hpp"
#include "compressor/common/symbols/text.hpp"

namespace stretto::symbols {
namespace {

// An earlier phrase, or none, and one more symbol.
struct Phrase {
  Id prefix;
  Id symbol;
};

// How far a parse has come.
struct Progress {
  std::size_t position = 0;
  Id phrase_count = 0;
  Id unfinished = no_id;  // the phrase that the text since the last new one spells
  std::size_t cost = 0;   // of the finished phrases
};

class Lz78 {
 public:
  using Piece = PreparedText;

  static Description describe() {
    return {"lz78",
            "1",
            "Builds a dictionary of phrases, each an earlier one and one more point",
            {Cost::parameter()}};
  }

  explicit Lz78(const Context& context) : host_(context.host), cost_(context) {}

  CompressorTraits traits() const { return cost_.traits(); }

  double size(const Input& input) {
    text_.assign(input);
    const bool is_short = input.rows() <= UINT8_MAX && text_.alphabet().size() <= small_alphabet;
    return total(is_short ? parse_short() : parse_from({}));
  }

  Piece prepare(const Input& input) { return text_.prepare(input); }

  void set_first(const Piece& first) {
    text_.set_first(first);
    after_first_ = parse_from({});
  }

  double size_pair(const Piece& second) {
    text_.set_second(second);
    return total(parse_from(after_first_));
  }

  std::string encode(const Input& input) {
    text_.assign(input);
    const Progress end = parse_from({});
    std::string encoding;
    const auto write = [&](Id prefix, const std::string& last) {
      encoding += '(' + (prefix == no_id ? "x" : std::to_string(prefix)) + ',' + last + ')';
    };
    for (const Phrase& phrase : std::span(phrases_).first(end.phrase_count)) {
      write(phrase.prefix, written(text_.alphabet().point(phrase.symbol)));
    }
    if (end.unfinished != no_id) write(end.unfinished, "ε");
    return encoding;
  }

  std::vector<std::int64_t> decode(std::string_view encoding, std::size_t width) {
    Scanner scanner(encoding, width);
    std::vector<std::int64_t> values;
    std::vector<std::size_t> starts{0};  // phrase i is the rows from starts[i] to starts[i + 1]
    while (!scanner.at_end()) {
      scanner.expect("(");
      if (!scanner.accept("x")) {
        const std::size_t prefix = scanner.index("index", starts.size() - 1);
        for (std::size_t row = starts[prefix]; row < starts[prefix + 1]; ++row) {
          scanner.repeat_point(values, row);
        }
      }
      scanner.expect(",");
      const bool unfinished = scanner.accept("ε");
      if (!unfinished) scanner.append_point(values);
      scanner.expect(")");
      if (unfinished && !scanner.at_end()) scanner.fail("only the last phrase may be unfinished");
      starts.push_back(values.size() / width);
    }
    return values;
  }

 private:
  static constexpr std::size_t block_length = 512;
  static constexpr std::size_t small_alphabet = 64;

  // Parses the rest of the text, forgetting any phrases made since `progress`.
  Progress parse_from(Progress progress) {
    const Symbols text = text_.symbols();
    dictionary_.truncate(progress.phrase_count);
    for (std::size_t at = progress.position; at < text.size(); at += block_length) {
      if (at != progress.position) host_.stop_if_cancelled();
      progress.unfinished =
          extend(progress.unfinished, text.subspan(at, std::min(block_length, text.size() - at)));
    }
    return {text.size(), dictionary_.size(), progress.unfinished,
            progress.cost + cost_of_phrases(progress.phrase_count, dictionary_.size())};
  }

  std::size_t cost_of_phrases(Id first, Id end) const {
    std::size_t sum = 0;
    for (Id index = first; index < end; ++index) {
      const Phrase phrase = phrases_[index];
      sum += prefix_cost(phrase.prefix, index) + cost_.point(text_.alphabet().point(phrase.symbol));
    }
    return sum;
  }

  // Each step waits for the one before, so a table that needs no hashing is much quicker. In it,
  // phrases count from 1, and 0 is both the empty phrase and a missing one.
  Progress parse_short() {
    const Symbols text = text_.symbols();
    Phrase* phrases = room_in(phrases_, text.size());
    Id count = 0;
    Id current = 0;
    for (const Id symbol : text) {
      phrases[count] = {current - 1, symbol};
      std::uint8_t& longer = short_trie_[current][symbol];
      current = longer;
      const Id is_new = Id{current == 0};
      count += is_new;
      longer = static_cast<std::uint8_t>(current | (count & -is_new));
    }
    for (const Phrase phrase : std::span(phrases, count)) {
      short_trie_[Id{phrase.prefix + 1}][phrase.symbol] = 0;
    }
    return {text.size(), count, current - 1, cost_of_phrases(0, count)};
  }

  Id extend(Id current, Symbols block) {
    Phrase* phrases = room_in(phrases_, dictionary_.size() + block.size());
    IdTable::Writer dictionary = dictionary_.writer(block.size());
    for (const Id symbol : block) {
      const Id next_index = dictionary.size();
      phrases[next_index] = {current, symbol};
      current = dictionary.insert(edge_key(current, symbol));
      current |= -Id{current == next_index};  // a new phrase leaves no_id, without a branch
    }
    return current;
  }

  // With `index` phrases known, a prefix is one of them or none, which costs what 0 does.
  std::size_t prefix_cost(Id prefix, Id index) const {
    return cost_.bounded(prefix + Id{prefix == no_id}, index);
  }

  double total(const Progress& end) const {
    const std::size_t last =
        end.unfinished == no_id ? 0 : prefix_cost(end.unfinished, end.phrase_count);
    return static_cast<double>(cost_.count(end.position) + end.cost + last);
  }

  Host host_;
  Cost cost_;
  Text text_;
  IdTable dictionary_;
  std::array<std::array<std::uint8_t, small_alphabet>, UINT8_MAX + 1> short_trie_{};
  std::vector<Phrase> phrases_;
  Progress after_first_;
};

}  // namespace
}  // namespace stretto::symbols

STRETTO_EXPORT(stretto::compressor<stretto::symbols::Lz78>)
