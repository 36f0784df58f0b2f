#include "compressor/bwt/transform.hpp"

#include <numeric>
#include <utility>

#include "compressor/bwt/short_text.hpp"

namespace stretto::symbols {
namespace {

constexpr std::size_t steps_between_polls = 1 << 12;

void list_by_point(const Alphabet& alphabet, std::vector<Id>& symbols) {
  symbols.resize(alphabet.size());
  std::iota(symbols.begin(), symbols.end(), Id{0});
  std::ranges::sort(symbols, [&](Id a, Id b) {
    return std::ranges::lexicographical_compare(alphabet.point(a), alphabet.point(b));
  });
}

std::vector<Id> undo_move_to_front(Symbols indices, Host host) {
  std::vector<Id> column;
  std::vector<Id> met;  // the front of the list is at the back
  for (const Id index : indices) {
    if (column.size() % steps_between_polls == 0) host.stop_if_cancelled();
    if (index == met.size()) {
      met.push_back(index);
    } else {
      std::rotate(met.end() - index - 1, met.end() - index, met.end());
    }
    column.push_back(met.back());
  }
  return column;
}

}  // namespace

Transformed Transformer::operator()(const Text& text) {
  const std::size_t length = text.symbols().size();
  if (length == 0) return {};
  Id* last_column = room_in(last_column_, length);
  Id* indices = room_in(indices_, length);
  std::optional<std::size_t> row;
  if (length <= longest_short_text) row = transform_short(text, last_column, indices);
  if (!row) {
    row = sort_rotations(text);
    move_to_front(length, text.alphabet().size());
  }
  return {*row, {last_column, length}, {indices, length}};
}

std::size_t Transformer::sort_rotations(const Text& text) {
  const Symbols symbols = text.symbols();
  list_by_point(text.alphabet(), by_point_);
  symbol_ranks_.resize(by_point_.size());
  for (Id rank = 0; rank < by_point_.size(); ++rank) symbol_ranks_[by_point_[rank]] = rank;
  ranked_text_.resize(symbols.size());
  std::ranges::transform(symbols, ranked_text_.begin(), [&](Id id) { return symbol_ranks_[id]; });
  sorter_.sort(ranked_text_);
  std::ranges::transform(sorter_.order(), last_column_.begin(), [&](Id start) {
    return start == 0 ? symbols.back() : symbols[start - 1];
  });
  return sorter_.ranks()[0];
}

// A symbol's index is the number of places since its latest one, less those whose symbols have come
// again. A Fenwick tree counts them, so that a large alphabet costs no more than a small one.
void Transformer::move_to_front(std::size_t length, Id alphabet_size) {
  latest_.assign(alphabet_size, no_id);
  superseded_.assign(length + 1, 0);
  Id met = 0;
  Id runs = 0;  // a run of one symbol takes one place
  for (std::size_t i = 0; i < length; ++i) {
    if (i % steps_between_polls == 0) host_.stop_if_cancelled();
    Id& latest = latest_[last_column_[i]];
    if (latest == runs) {
      indices_[i] = 0;
      continue;
    }
    if (latest == no_id) {
      indices_[i] = met++;
    } else {
      Id current_up_to_latest = latest;
      for (Id k = latest; k != 0; k &= k - 1) current_up_to_latest -= superseded_[k];
      for (Id k = latest; k <= length; k += k & -k) ++superseded_[k];
      indices_[i] = met - current_up_to_latest;
    }
    latest = ++runs;
  }
}

std::vector<Id> restore_text(std::size_t row, const Alphabet& alphabet, Symbols indices,
                             Host host) {
  const std::vector<Id> last_column = undo_move_to_front(indices, host);
  std::vector<Id> next_row(alphabet.size());
  for (const Id symbol : last_column) ++next_row[symbol];
  std::vector<Id> by_point;
  list_by_point(alphabet, by_point);
  Id rows_before = 0;
  for (const Id symbol : by_point) rows_before += std::exchange(next_row[symbol], rows_before);

  std::vector<Id> rotated_right;
  for (const Id symbol : last_column) rotated_right.push_back(next_row[symbol]++);
  std::vector<Id> text(last_column.size());
  for (std::size_t i = text.size(); i-- > 0; row = rotated_right[row]) text[i] = last_column[row];
  return text;
}

}  // namespace stretto::symbols
