#include <stretto/compressor.hpp>

#include "compressor/lz77/first_index.hpp"
#include "compressor/lz77/parser.hpp"
#include "compressor/lz77/patterns.hpp"

namespace stretto::symbols {
namespace {

Search search_of(const Context& context) {
  const std::int64_t window = context.integer("window");
  const std::int64_t lookahead = context.integer("lookahead");
  if (window != 0 && window <= lookahead) {
    throw Error("the window must be 0 or larger than the lookahead, which is " +
                std::to_string(lookahead))
        .in("window");
  }
  return {static_cast<Id>(window == 0 ? 0 : window - lookahead), static_cast<Id>(lookahead - 1)};
}

class Lz77 {
 public:
  using Piece = Lz77Piece;

  static Description describe() {
    return {"lz77",
            "1",
            "Copies runs of points from earlier in the input",
            {{"window", 0, "Points in the dictionary and the lookahead together, or 0 for no limit",
              0, longest_text},
             {"lookahead", 10, "One more than the longest match", 1, longest_text},
             Cost::parameter()}};
  }

  explicit Lz77(const Context& context)
      : host_(context.host),
        triples_{search_of(context), Cost(context)},
        parser_(host_, triples_.search),
        index_(host_) {}

  CompressorTraits traits() const {
    CompressorTraits traits = triples_.cost.traits();
    traits.window = triples_.search.dictionary;
    return traits;
  }

  double size(const Input& input) {
    text_.assign(input);
    return with_count(triples_.total(text_, 0, parser_.parse(text_, 0)), input.rows());
  }

  Piece prepare(const Input& input) {
    Piece piece;
    piece.text = text_.prepare(input);
    if (!triples_.search.has_window()) describe_positions(piece);
    settle(input, piece);
    return piece;
  }

  void set_first(const Piece& first) {
    first_ = &first;
    text_.set_first(first.text);
    if (!triples_.search.has_window()) index_.build(first);
  }

  double size_pair(const Piece& second) {
    const std::size_t length = first_->text.symbols.size() + second.text.symbols.size();
    if (!second.positions.empty()) {
      return with_count(index_.pair_cost(second, text_.translate(second.text), triples_), length);
    }
    text_.set_second(second.text);
    const std::size_t start = first_->settled_length;
    return with_count(
        first_->settled_cost + triples_.total(text_, start, parser_.parse(text_, start)), length);
  }

  std::string encode(const Input& input) {
    text_.assign(input);
    return triples_.write(text_, parser_.parse(text_, 0));
  }

  std::vector<std::int64_t> decode(std::string_view encoding, std::size_t width) const {
    return triples_.read(encoding, width);
  }

  std::vector<Pattern> patterns(const Input& input, const Table& notes) {
    text_.assign(input);
    return patterns_of(parser_.parse(text_, 0), text_, triples_, input, notes, host_);
  }

  // Copied rows share the cost of their pointer and length, and all rows that of the count.
  void explain(const Input& first, const Input& second, std::span<RowCost> rows) {
    if (rows.empty()) return;
    text_.assign(first);
    text_.append(second);
    const std::size_t length = text_.symbols().size();
    const double count_share = with_count(0, length) / static_cast<double>(length);
    std::size_t row = 0;
    const auto put = [&](double cost, std::int64_t source) {
      if (row >= first.rows()) rows[row - first.rows()] = {cost + count_share, source};
      ++row;
    };
    for (const Match match : parser_.parse(text_, 0)) {
      const auto match_cost = static_cast<double>(triples_.match_cost(match, row));
      for (Id i = 0; i < match.length; ++i) {
        put(match_cost / match.length,
            row < match.distance ? -1 : static_cast<std::int64_t>(row - match.distance));
      }
      const auto point_cost = static_cast<double>(triples_.cost.point(text_.point_at(row)));
      put(point_cost + (match.length == 0 ? match_cost : 0), -1);
    }
  }

 private:
  double with_count(std::size_t cost, std::size_t length) const {
    return static_cast<double>(triples_.cost.count(length) + cost);
  }

  void describe_positions(Piece& piece) {
    const std::vector<Match> within = parser_.all_matches(text_);
    const std::vector<Id> like_start = lengths_like_start(text_.symbols());
    piece.positions.reserve(within.size());
    for (std::size_t i = 0; i < within.size(); ++i) {
      const auto point_cost = static_cast<Id>(triples_.cost.point(text_.point_at(i)));
      piece.positions.push_back({within[i], like_start[i], point_cost});
    }
  }

  // With any one point after the piece, the last match is the unsettled one, and the rest are not.
  void settle(const Input& input, Piece& piece) {
    if (input.rows() == 0) return;
    stretto_input one_point = input.abi();
    one_point.row_count = 1;
    text_.append(Input(one_point));
    const std::span<const Match> matches = parser_.parse(text_, 0);
    piece.unsettled = matches.back();
    piece.settled_length = input.rows() - piece.unsettled.length;
    piece.settled_cost = triples_.total(text_, 0, matches.first(matches.size() - 1));
  }

  Host host_;
  Triples triples_;
  Text text_;
  Parser parser_;
  FirstIndex index_;
  const Piece* first_ = nullptr;
};

}  // namespace
}  // namespace stretto::symbols

STRETTO_EXPORT(stretto::compressor<stretto::symbols::Lz77>)
