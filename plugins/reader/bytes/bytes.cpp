#include <stretto/reader.hpp>

namespace {

struct BytesReader {
  static stretto::Description describe() {
    return {"bytes", "1", "Any file, as one row for each byte. Used only when named."};
  }

  static std::vector<std::string> extensions() { return {}; }

  void read(const stretto::File& file, stretto::PieceSink& pieces) {
    // Each byte takes sixteen as a row.
    constexpr std::size_t max_mebibytes = 64;
    if (file.content.size() > max_mebibytes << 20U) {
      throw stretto::Error("the file is larger than the limit of " + std::to_string(max_mebibytes) +
                           " MiB");
    }
    stretto::Table table(file.content.size());
    std::ranges::transform(file.content, table.add("byte").begin(),
                           [](char byte) { return static_cast<unsigned char>(byte); });
    pieces.put(table);
  }
};

}  // namespace

STRETTO_EXPORT(stretto::reader<BytesReader>)
