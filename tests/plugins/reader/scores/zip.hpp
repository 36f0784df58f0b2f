#pragma once

#include <zlib.h>

#include <cstdint>
#include <string>
#include <vector>

namespace stretto::test {

struct ZipMember {
  std::string name;
  std::string content;
  std::size_t declared_size = content.size();
};

// A zip file with its members stored, whose sizes may lie.
inline std::string zip_of(const std::vector<ZipMember>& members) {
  const auto bytes = [](std::uint64_t value, int count) {
    std::string text;
    for (; count > 0; --count, value >>= 8) text += static_cast<char>(value & 0xFF);
    return text;
  };
  std::string body;
  std::string directory;
  for (const auto& [name, content, size] : members) {
    const uLong crc = crc32_z(0, reinterpret_cast<const Bytef*>(content.data()), content.size());
    const std::string facts = bytes(20, 2) + bytes(0, 8) + bytes(crc, 4) +
                              bytes(content.size(), 4) + bytes(size, 4) + bytes(name.size(), 4);
    directory +=
        std::string("PK\1\2") + bytes(20, 2) + facts + bytes(0, 10) + bytes(body.size(), 4) + name;
    body += std::string("PK\3\4") + facts + name + content;
  }
  return body + directory + "PK\5\6" + bytes(0, 4) + bytes(members.size(), 2) +
         bytes(members.size(), 2) + bytes(directory.size(), 4) + bytes(body.size(), 6);
}

}  // namespace stretto::test
