#include "engine/packed_sizes.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>

namespace stretto::host {
namespace {

// The first byte is the width of each size. Sizes are never negative.
template <class Narrow>
bool pack_as(std::span<const double> sizes, std::string& packed) {
  packed.assign(1 + sizes.size() * sizeof(Narrow), sizeof(Narrow));
  char* at = packed.data() + 1;
  for (const double size : sizes) {
    const auto narrow =
        static_cast<Narrow>(std::min<double>(size, std::numeric_limits<Narrow>::max()));
    if (narrow != size) return false;
    std::memcpy(at, &narrow, sizeof narrow);
    at += sizeof narrow;
  }
  return true;
}

template <class Narrow>
void unpack_as(std::string_view packed, double* sizes) {
  for (std::size_t i = 0; i < packed_count(packed); ++i) {
    Narrow narrow{};
    std::memcpy(&narrow, packed.data() + 1 + i * sizeof narrow, sizeof narrow);
    sizes[i] = narrow;
  }
}

}  // namespace

std::string pack_sizes(std::span<const double> sizes) {
  std::string packed;
  if (!pack_as<std::uint16_t>(sizes, packed) && !pack_as<float>(sizes, packed)) {
    pack_as<double>(sizes, packed);
  }
  return packed;
}

std::size_t packed_count(std::string_view packed) {
  return (packed.size() - 1) / static_cast<std::size_t>(packed.front());
}

void unpack_sizes(std::string_view packed, double* sizes) {
  switch (packed.front()) {
    case sizeof(std::uint16_t):
      return unpack_as<std::uint16_t>(packed, sizes);
    case sizeof(float):
      return unpack_as<float>(packed, sizes);
    default:
      return unpack_as<double>(packed, sizes);
  }
}

}  // namespace stretto::host
