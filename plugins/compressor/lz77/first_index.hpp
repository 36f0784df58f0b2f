// Parses a pair without a window in time that depends on the second piece alone. Matches within the
// second piece are known beforehand, and a suffix automaton of the first piece finds the rest.
#pragma once

#include "compressor/lz77/triples.hpp"

namespace stretto::symbols {

struct Lz77Piece {
  PreparedText text;

  // A last match that the end of the piece cuts short may grow when another piece follows. All
  // before it is settled.
  std::size_t settled_length = 0;
  std::size_t settled_cost = 0;
  Match unsettled;  // the best match of all the rest, if any is left

  // For each position, when there is no window.
  struct Position {
    Match within;   // the best match within the piece
    Id like_start;  // how many symbols from here are those that the piece starts with
    Id point_cost;
  };
  std::vector<Position> positions;
};

// For each position of a text, how many symbols from there are those that it starts with.
std::vector<Id> lengths_like_start(Symbols text);

class FirstIndex {
 public:
  explicit FirstIndex(Host host) : host_(host) {}

  // The piece must outlive the calls that follow.
  void build(const Lz77Piece& first);

  // The cost of the pair's triples. `translation` gives the second piece's symbols in the first's
  // alphabet, or beyond it. The second piece is not empty.
  std::size_t pair_cost(const Lz77Piece& second, const Id* translation,
                        const Triples& triples) const;

 private:
  // The substrings of the first piece that end at the same places.
  struct State {
    Id longest;
    Id link;
    Id last_edge;
    Id latest_end;  // one past their last occurrence
  };
  struct Edge {
    Id symbol;
    Id target;
    Id previous;  // of the same state
  };

  Id extend(Id last, Id symbol);
  void add_edge(Id state, Id symbol, Id target);
  void find_latest_ends();
  void tabulate();
  Id follow(Id state, Id symbol) const;
  template <class Follow>
  std::size_t parse_second(const Lz77Piece& second, const Id* translation, const Triples& triples,
                           Follow next) const;

  Host host_;
  const Lz77Piece* first_ = nullptr;
  std::vector<State> states_;
  std::vector<Edge> edges_;
  IdTable edge_ids_;
  std::vector<Id> by_length_;
  std::vector<Id> length_counts_;
  Id unsettled_state_ = 0;
  // Every edge of a small automaton, by symbol and then by state. Its last symbol has none.
  std::vector<std::uint16_t> table_;
};

}  // namespace stretto::symbols
