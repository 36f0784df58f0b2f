#include "compressor/bwt/short_text.hpp"

#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compressor/bwt/short_text.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace stretto::symbols::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A multiple of the lanes in four vectors.
constexpr std::size_t capacity = longest_short_text + 1;
template <class T>
using Tag = hn::CappedTag<T, 64 / sizeof(T)>;

// For each key, how many are less. Keys and ranks are read and written up to the next four vectors.
template <class T>
void count_lesser(const T* HWY_RESTRICT keys, std::size_t count, T* HWY_RESTRICT ranks) {
  const Tag<T> d;
  const std::size_t lanes = hn::Lanes(d);
  const auto tally = [d](auto rank, auto own, auto other)
                         HWY_ATTR { return hn::Sub(rank, hn::VecFromMask(d, hn::Lt(other, own))); };
  for (std::size_t i = 0; i < count; i += 4 * lanes) {
    const auto key0 = hn::LoadU(d, keys + i);
    const auto key1 = hn::LoadU(d, keys + i + lanes);
    const auto key2 = hn::LoadU(d, keys + i + 2 * lanes);
    const auto key3 = hn::LoadU(d, keys + i + 3 * lanes);
    auto rank0 = hn::Zero(d), rank1 = rank0, rank2 = rank0, rank3 = rank0;
    for (std::size_t j = 0; j < count; ++j) {
      const auto other = hn::Set(d, keys[j]);
      rank0 = tally(rank0, key0, other);
      rank1 = tally(rank1, key1, other);
      rank2 = tally(rank2, key2, other);
      rank3 = tally(rank3, key3, other);
    }
    hn::StoreU(rank0, d, ranks + i);
    hn::StoreU(rank1, d, ranks + i + lanes);
    hn::StoreU(rank2, d, ranks + i + 2 * lanes);
    hn::StoreU(rank3, d, ranks + i + 3 * lanes);
  }
}

// Turns ranks of symbols, all below `bound`, into ranks of rotations. Each round packs as many
// ranks into a key as fit, which multiplies the depth that is sorted.
void rank_rotations(std::int32_t* ranks, std::size_t length, std::size_t bound) {
  const Tag<std::int32_t> d;
  std::array<std::int32_t, capacity> keys{};
  for (std::size_t depth = 1; depth < length; bound = length) {
    std::memcpy(ranks + length, ranks, length * sizeof(std::int32_t));
    const int bits = std::max(1, static_cast<int>(std::bit_width(bound - 1)));
    const std::size_t reach = std::min(length, depth * static_cast<std::size_t>(32 / bits));
    for (std::size_t i = 0; i < length; i += hn::Lanes(d)) {
      auto key = hn::Zero(d);
      for (std::size_t offset = 0; offset < reach; offset += depth) {
        key = hn::Or(hn::ShiftLeftSame(key, bits), hn::LoadU(d, ranks + i + offset));
      }
      hn::StoreU(hn::Xor(key, hn::Set(d, INT32_MIN)), d, &keys[i]);
    }
    count_lesser(keys.data(), length, ranks);
    depth = reach;

    std::uint32_t sum = 0;
    for (std::size_t i = 0; i < length; ++i) sum += static_cast<std::uint32_t>(ranks[i]);
    if (sum == length * (length - 1) / 2) break;  // no ties are left
  }
}

// The index at place i is the number of places, since that symbol's previous one, whose own symbol
// does not come again before i. Places count from 1, and are offset to fit signed bytes.
void move_to_front_short(const Id* column, std::size_t length, Id* indices) {
  const auto offset = [](std::size_t place) { return static_cast<std::int8_t>(place - 128); };
  std::array<std::uint8_t, capacity> latest{};
  std::array<std::int8_t, capacity> previous{};
  std::array<std::int8_t, capacity> next;
  next.fill(INT8_MAX);
  for (std::size_t place = 1; place <= length; ++place) {
    const std::size_t before = latest[column[place - 1]];
    previous[place] = offset(before);
    next[before] = offset(place);
    latest[column[place - 1]] = static_cast<std::uint8_t>(place);
  }

  const Tag<std::int8_t> d;
  std::array<std::int8_t, capacity> counts;
  for (std::size_t i = 0; i <= length; i += hn::Lanes(d)) {
    const auto own = hn::Iota(d, offset(i));
    const auto since = hn::LoadU(d, &previous[i]);
    auto other = hn::Set(d, offset(1));
    auto count = hn::Zero(d);
    const auto tally = [&](std::size_t j, auto between) HWY_ATTR {
      const auto counted = hn::AndNot(hn::Lt(hn::Set(d, next[j]), own), between);
      count = hn::Sub(count, hn::VecFromMask(d, counted));
      other = hn::Add(other, hn::Set(d, 1));
    };
    std::size_t j = 1;
    for (; j < i; ++j) tally(j, hn::Lt(since, other));
    for (const std::size_t end = std::min(length, i + hn::Lanes(d)); j < end; ++j) {
      tally(j, hn::And(hn::Lt(since, other), hn::Lt(other, own)));
    }
    hn::StoreU(count, d, &counts[i]);
  }
  for (std::size_t i = 0; i < length; ++i) indices[i] = static_cast<std::uint8_t>(counts[i + 1]);
}

std::optional<std::size_t> transform_in_vectors(const Text& text, Id* last_column, Id* indices) {
  const Symbols symbols = text.symbols();
  const Alphabet& alphabet = text.alphabet();
  std::array<std::int64_t, capacity> keys{};
  for (Id symbol = 0; symbol < alphabet.size(); ++symbol) {
    keys[symbol] = alphabet.key(symbol);
    if (keys[symbol] < 0) return std::nullopt;
  }
  std::array<std::int64_t, capacity> symbol_ranks;
  count_lesser(keys.data(), alphabet.size(), symbol_ranks.data());

  std::array<std::int32_t, 2 * capacity> ranks{};
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    ranks[i] = static_cast<std::int32_t>(symbol_ranks[symbols[i]]);
  }
  rank_rotations(ranks.data(), symbols.size(), alphabet.size());

  std::array<std::uint8_t, capacity> equal_before{};
  Id last = symbols.back();
  for (std::size_t i = 0; i < symbols.size(); last = symbols[i++]) {
    last_column[ranks[i] + equal_before[ranks[i]]++] = last;
  }
  move_to_front_short(last_column, symbols.size(), indices);
  return ranks[0];
}

}  // namespace stretto::symbols::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace stretto::symbols {

HWY_EXPORT(transform_in_vectors);

std::optional<std::size_t> transform_short(const Text& text, Id* last_column, Id* indices) {
  return HWY_DYNAMIC_DISPATCH(transform_in_vectors)(text, last_column, indices);
}

}  // namespace stretto::symbols
#endif
