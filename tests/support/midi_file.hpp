// Standard MIDI Files, written in hexadecimal.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stretto::test {

// Pairs of digits, with any spaces between them.
inline std::string from_hex(std::string_view text) {
  std::string bytes;
  for (std::size_t at = 0; (at = text.find_first_not_of(' ', at)) != text.npos; at += 2) {
    bytes += static_cast<char>(std::stoi(std::string(text.substr(at, 2)), nullptr, 16));
  }
  return bytes;
}

inline std::string big_endian(std::size_t value, int size) {
  std::string bytes;
  while (size-- > 0) bytes += static_cast<char>(value >> (8 * size));
  return bytes;
}

inline std::string midi_chunk(std::string type, const std::string& content) {
  return type.append(big_endian(content.size(), 4)).append(content);
}

// Each track gets its End of Track.
inline std::string midi_file(const std::vector<std::string>& tracks, std::size_t division = 4,
                             std::size_t format = 1) {
  std::string file = midi_chunk(
      "MThd", big_endian(format, 2) + big_endian(tracks.size(), 2) + big_endian(division, 2));
  for (const std::string& events : tracks)
    file += midi_chunk("MTrk", from_hex(events + "00FF2F00"));
  return file;
}

}  // namespace stretto::test
