#include "compressor/common/symbols/alphabet.hpp"

namespace stretto::symbols {
namespace {

constexpr int packed_bits = 62;
constexpr std::uint64_t hashed = std::uint64_t{1} << 63;
// Room is made a block at a time, so that memory follows the alphabet and not the input.
constexpr std::size_t block_rows = 256;

// A point of small values is its own key: a 1, then each value plus a bias in so many bits.
struct Packing {
  std::size_t bits;
  std::uint64_t bias;

  explicit constexpr Packing(std::size_t width)
      : bits(packed_bits / std::max<std::size_t>(width, 1)), bias((std::uint64_t{1} << bits) / 2) {}
};

std::uint64_t hash_of(Point point) {
  std::uint64_t hash = 0;
  for (const std::int64_t value : point) {
    hash = (hash ^ static_cast<std::uint64_t>(value)) * 0xd6e8feb86659fd93;
    hash ^= hash >> 32;
  }
  return hash;
}

}  // namespace

void Alphabet::reset(std::size_t width) {
  ids_.truncate(0);
  if (width == width_) return;
  width_ = width;
  const auto [bits, bias] = Packing(width);
  origin_key_ = 1;
  for (std::size_t column = 0; column < width; ++column) origin_key_ = origin_key_ << bits | bias;
}

void Alphabet::add(const std::int64_t* values, std::size_t count, Id* symbols) {
  for (std::size_t done = 0; done < count; done += block_rows) {
    const std::size_t rows = std::min(block_rows, count - done);
    if (width_ == 2) {
      add_block<2>(values + done * 2, rows, symbols + done);
    } else {
      add_block<0>(values + done * width_, rows, symbols + done);
    }
  }
}

template <std::size_t FixedWidth>
void Alphabet::add_block(const std::int64_t* values, std::size_t count, Id* symbols) {
  const std::size_t width = FixedWidth != 0 ? FixedWidth : width_;
  const auto [bits, bias] = Packing(width);
  const std::int64_t** points = room_in(points_, size() + count);
  IdTable::Writer ids = ids_.writer(count);
  for (std::size_t row = 0; row < count; ++row, values += width) {
    std::uint64_t key = 1;
    std::uint64_t all_bits = 0;
    for (std::size_t column = 0; column < width; ++column) {
      const std::uint64_t biased = static_cast<std::uint64_t>(values[column]) + bias;
      key = key << bits | biased;
      all_bits |= biased;
    }
    points[ids.size()] = values;
    if (all_bits >> bits == 0) [[likely]] {
      symbols[row] = ids.insert(key);
      continue;
    }
    // Different points with one hash take the keys that follow it.
    key = hash_of({values, width});
    do {
      symbols[row] = ids.insert(key++ | hashed);
    } while (!std::equal(values, values + width, points[symbols[row]]));
  }
}

}  // namespace stretto::symbols
