#include "compressor/lz77/bit_parser.hpp"

namespace stretto::symbols {
namespace {

template <std::size_t Words>
std::array<std::uint64_t, Words> distances_up_to(std::size_t reach) {
  std::array<std::uint64_t, Words> set{};
  for (std::size_t word = 0; word < reach / 64; ++word) set[word] = ~std::uint64_t{0};
  set[reach / 64] = ~std::uint64_t{0} >> (63 - reach % 64);
  set[0] &= ~std::uint64_t{1};
  return set;
}

template <std::size_t Words>
Id farthest(const std::array<std::uint64_t, Words>& set) {
  std::size_t word = 0;
  for (std::size_t i = 1; i < Words; ++i) word = std::max(word, i * (set[i] != 0));
  return static_cast<Id>(64 * word + 63 - std::countl_zero(set[word] | 1));
}

template <std::size_t Words>
Id nearest(const std::array<std::uint64_t, Words>& set) {
  std::size_t word = Words - 1;
  for (std::size_t i = Words - 1; i-- > 0;) word -= (word - i) * (set[i] != 0);
  return static_cast<Id>(64 * word + std::countr_zero(set[word]));
}

}  // namespace

// They are the distances from the symbol's latest position, moved on by the gap.
template <std::size_t Words>
inline auto BitParser<Words>::equal_symbols(Id position, Id& latest) -> Distances {
  const std::size_t gap = std::min<std::size_t>(position - latest, bits);
  const std::uint64_t* source = &recent_[latest % bits][Words - gap / 64];
  Distances equal;
  for (std::size_t i = 0; i < Words; ++i) {
    equal[i] = source[i + 1] << gap % 64 | source[i] >> 1 >> (63 - gap % 64);
  }
  equal[0] |= 1;
  for (std::size_t i = 0; i < Words; ++i) recent_[position % bits][Words + 1 + i] = equal[i];
  latest = position;
  return equal;
}

template <std::size_t Words>
std::size_t BitParser<Words>::parse(Symbols text, std::size_t start, Id alphabet_size,
                                    Search search, Match* matches) {
  Id* latest = room_in(latest_, alphabet_size);
  std::fill_n(latest, alphabet_size, -Id{bits});
  for (Id position = 0; position < start; ++position) {
    equal_symbols(position, latest[text[position]]);
  }

  const Distances all = distances_up_to<Words>(search.reach(text.size()));
  Distances* survivors = room_in(survivors_, text.size() - start);
  Distances candidates = all;
  std::size_t count = 0;
  Id length = 0;
  for (auto position = static_cast<Id>(start); position < text.size(); ++position) {
    // Noted as though the match ended here, and overwritten if it does not.
    matches[count].length = length;
    const Distances equal = equal_symbols(position, latest[text[position]]);
    std::uint64_t any = 0;
    for (std::size_t i = 0; i < Words; ++i) {
      survivors[count][i] = candidates[i];
      any |= candidates[i] &= equal[i];
    }
    const std::uint64_t ends = std::uint64_t{any == 0} | std::uint64_t{length == search.longest};
    for (std::size_t i = 0; i < Words; ++i) candidates[i] |= all[i] & -ends;
    length = (length + 1) & static_cast<Id>(ends - 1);
    count += ends;
  }
  if (length != 0) ++count;

  for (std::size_t i = 0; i < count; ++i) {
    const Id distance = search.prefers_far() ? farthest(survivors[i]) : nearest(survivors[i]);
    matches[i].distance = distance * Id{matches[i].length != 0};
  }
  return count;
}

template class BitParser<2>;
template class BitParser<8>;

}  // namespace stretto::symbols
