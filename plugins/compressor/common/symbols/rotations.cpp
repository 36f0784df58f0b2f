#include "compressor/common/symbols/rotations.hpp"

#include <numeric>

namespace stretto::symbols {

void RotationSorter::sort(Symbols text) {
  for (std::vector<Id>* buffer : {&order_, &ranks_, &new_order_, &later_ranks_}) {
    buffer->resize(text.size());
  }
  std::size_t groups = sort_by_first_symbol(text);
  for (Id depth = 1; groups < text.size(); depth *= 2) {
    host_.stop_if_cancelled();
    const std::size_t finer = double_depth(depth);
    if (finer == groups) break;  // the text is periodic, and what is tied is equal
    groups = finer;
  }
}

// Both steps give the number of groups of rotations that are tied so far.
std::size_t RotationSorter::sort_by_first_symbol(Symbols text) {
  next_place_.assign(text.size(), 0);
  for (const Id symbol : text) ++next_place_[symbol];
  const std::size_t groups = text.size() - std::ranges::count(next_place_, Id{0});
  std::exclusive_scan(next_place_.begin(), next_place_.end(), next_place_.begin(), Id{0});
  for (Id start = 0; start < text.size(); ++start) ranks_[start] = next_place_[text[start]];
  for (Id start = 0; start < text.size(); ++start) order_[next_place_[text[start]]++] = start;
  return groups;
}

std::size_t RotationSorter::double_depth(Id depth) {
  const auto length = static_cast<Id>(order_.size());
  depth %= length;
  // Taken in the order of their second halves, rotations fall into place within their groups.
  std::iota(next_place_.begin(), next_place_.end(), Id{0});
  for (const Id later : order_) {
    const Id start = std::min(later - depth, later - depth + length);
    const Id place = next_place_[ranks_[start]]++;
    new_order_[place] = start;
    later_ranks_[place] = ranks_[later];
  }
  order_.swap(new_order_);

  std::size_t groups = 0;
  Id rank = 0;
  Id previous_later_rank = no_id;
  for (Id place = 0; place < length; ++place) {
    Id& own = ranks_[order_[place]];
    const Id is_new = Id{own == place} | Id{later_ranks_[place] != previous_later_rank};
    rank = std::max(rank, place * is_new);
    groups += is_new;
    own = rank;
    previous_later_rank = later_ranks_[place];
  }
  return groups;
}

}  // namespace stretto::symbols
