#include "corpus/hash.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <array>

namespace stretto::host {

Hash hash_text(std::string_view text, Hash seed) {
  return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

Hash hash_pair(Hash first, Hash second) {
  const std::array both{first, second};
  return hash_values<Hash>(both);
}

Hash hash_table(const Table& table, Hash seed) {
  Hash hash = hash_pair(seed, static_cast<Hash>(table.ticks_per_quarter));
  for (std::size_t i = 0; i < table.column_count(); ++i) {
    hash = hash_values(table.column(i), hash_text(table.column_name(i), hash));
  }
  return hash_values<Bar>(table.bars, hash);
}

std::string to_hex(Hash hash) { return fmt::format("{:016x}", hash); }

}  // namespace stretto::host
