#include "compressor/lz77/first_index.hpp"

#include <numeric>

namespace stretto::symbols {
namespace {

constexpr Id root = 0;  // no edge leads to it, so it also means that there is none
constexpr std::size_t largest_table = 1 << 16;

}  // namespace

std::vector<Id> lengths_like_start(Symbols text) {
  std::vector<Id> lengths(text.size(), static_cast<Id>(text.size()));
  // The Z algorithm: the stretch from `left` to `right` is like the start, and reaches farthest.
  for (Id i = 1, left = 0, right = 0; i < text.size(); ++i) {
    Id length = i < right ? std::min(right - i, lengths[i - left]) : 0;
    while (i + length < text.size() && text[length] == text[i + length]) ++length;
    lengths[i] = length;
    if (i + length <= right) continue;
    left = i;
    right = i + length;
  }
  return lengths;
}

void FirstIndex::build(const Lz77Piece& first) {
  first_ = &first;
  states_.assign(1, {0, no_id, no_id, 0});
  edges_.clear();
  edge_ids_.truncate(0);
  Id last = root;
  for (const Id symbol : first.text.symbols) {
    if (states_[last].longest % 4096 == 4095) host_.stop_if_cancelled();
    last = extend(last, symbol);
  }
  find_latest_ends();
  tabulate();
  unsettled_state_ = root;
  for (const Id symbol : Symbols(first.text.symbols).subspan(first.settled_length)) {
    unsettled_state_ = follow(unsettled_state_, symbol);
  }
}

// One step of Blumer and others' construction.
Id FirstIndex::extend(Id last, Id symbol) {
  const auto whole = static_cast<Id>(states_.size());
  const Id length = states_[last].longest + 1;
  states_.push_back({length, root, no_id, length});
  Id suffix = last;
  for (; suffix != no_id && follow(suffix, symbol) == root; suffix = states_[suffix].link) {
    add_edge(suffix, symbol, whole);
  }
  if (suffix == no_id) return whole;

  const Id known = follow(suffix, symbol);
  states_[whole].link = known;
  if (states_[known].longest == states_[suffix].longest + 1) return whole;

  const auto split = static_cast<Id>(states_.size());
  states_.push_back({states_[suffix].longest + 1, states_[known].link, no_id, 0});
  states_[whole].link = states_[known].link = split;
  for (Id edge = states_[known].last_edge; edge != no_id; edge = edges_[edge].previous) {
    add_edge(split, edges_[edge].symbol, edges_[edge].target);
  }
  for (; suffix != no_id && follow(suffix, symbol) == known; suffix = states_[suffix].link) {
    edges_[edge_ids_.find(edge_key(suffix, symbol))].target = split;
  }
  return whole;
}

void FirstIndex::add_edge(Id state, Id symbol, Id target) {
  edges_.push_back({symbol, target, states_[state].last_edge});
  states_[state].last_edge = edge_ids_.writer(1).insert(edge_key(state, symbol));
}

Id FirstIndex::follow(Id state, Id symbol) const {
  const Id edge = edge_ids_.find(edge_key(state, symbol));
  return edge == no_id ? root : edges_[edge].target;
}

// A state also ends wherever those that link to it do, and they are longer.
void FirstIndex::find_latest_ends() {
  length_counts_.assign(first_->text.symbols.size() + 1, 0);
  for (const State& state : states_) ++length_counts_[state.longest];
  std::partial_sum(length_counts_.begin(), length_counts_.end(), length_counts_.begin());
  by_length_.resize(states_.size());
  for (Id id = 0; id < states_.size(); ++id) by_length_[--length_counts_[states_[id].longest]] = id;
  for (std::size_t i = by_length_.size(); i-- > 1;) {
    const State& state = states_[by_length_[i]];
    states_[state.link].latest_end = std::max(states_[state.link].latest_end, state.latest_end);
  }
}

void FirstIndex::tabulate() {
  const std::size_t size = (first_->text.alphabet_size + 1) * states_.size();
  table_.assign(size <= largest_table ? size : 0, root);
  if (table_.empty()) return;
  for (Id state = 0; state < states_.size(); ++state) {
    for (Id edge = states_[state].last_edge; edge != no_id; edge = edges_[edge].previous) {
      table_[edges_[edge].symbol * states_.size() + state] =
          static_cast<std::uint16_t>(edges_[edge].target);
    }
  }
}

template <class Follow>
std::size_t FirstIndex::parse_second(const Lz77Piece& second, const Id* translation,
                                     const Triples& triples, Follow next) const {
  const auto border = static_cast<Id>(first_->text.symbols.size());
  const auto end = static_cast<Id>(border + second.positions.size());
  std::size_t total = first_->settled_cost;
  // Positions count through both pieces. The first match may have begun in the first piece.
  auto start = static_cast<Id>(first_->settled_length);
  Id state = unsettled_state_;
  Id length = border - start;
  Match best = first_->unsettled;
  while (true) {
    const Id limit = std::min(triples.search.longest, end - start - 1);
    // The greater wins: the longer match, and then the nearer.
    const auto rated = [](Id matched, Id distance) {
      return std::uint64_t{matched} << 32 | ~distance;
    };
    std::uint64_t rating = rated(best.length, best.distance);
    while (length < limit) {
      state = next(state, translation[second.text.symbols[start + length - border]]);
      if (state == root) break;
      ++length;
      const Id source_end = states_[state].latest_end;
      // A source that reaches the end of the first piece runs on into the second.
      const Id run_on =
          second.positions[start + length - border].like_start * Id{source_end == border};
      rating =
          std::max(rating, rated(std::min(length + run_on, limit), start + length - source_end));
    }
    best = {static_cast<Id>(rating >> 32), ~static_cast<Id>(rating)};
    total +=
        triples.match_cost(best, start) + second.positions[start + best.length - border].point_cost;
    start += best.length + 1;
    if (start == end) return total;
    state = root;
    length = 0;
    best = second.positions[start - border].within;
  }
}

std::size_t FirstIndex::pair_cost(const Lz77Piece& second, const Id* translation,
                                  const Triples& triples) const {
  if (table_.empty()) {
    return parse_second(second, translation, triples,
                        [this](Id state, Id symbol) { return follow(state, symbol); });
  }
  const std::size_t unknown = first_->text.alphabet_size;
  const std::size_t state_count = states_.size();
  return parse_second(second, translation, triples, [&](Id state, Id symbol) {
    return table_[std::min<std::size_t>(symbol, unknown) * state_count + state];
  });
}

}  // namespace stretto::symbols
