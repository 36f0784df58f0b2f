// What the readers refuse. docs/formats.md states the same figures.
#pragma once

#include <cstddef>
#include <stretto/error.hpp>
#include <string>
#include <string_view>

namespace stretto::score {

inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20;
inline constexpr std::size_t max_unpacked_bytes = std::size_t{128} << 20;
inline constexpr std::size_t max_notes = 2'000'000;  // in one piece, after any repeats
inline constexpr std::size_t max_bars = 1'000'000;   // likewise
inline constexpr std::size_t max_pieces = 200'000;   // in one note list or MTCFeatures file
inline constexpr std::size_t max_voices = 4096;
inline constexpr std::size_t max_xml_items = 4'000'000;  // elements and attributes
inline constexpr std::size_t max_nesting = 64;

// For example: check_limit(notes.size(), max_notes, "notes");
inline void check_limit(std::size_t count, std::size_t limit, std::string_view what) {
  if (count > limit) {
    throw Error("over the limit of " + std::to_string(limit) + " " + std::string(what));
  }
}

}  // namespace stretto::score
