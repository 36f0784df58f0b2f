#include "corpus/tag_table.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace stretto::host;
  std::vector<Piece> pieces(3);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    pieces[i].id = std::array{"a", "b", "x/é"}[i];
    pieces[i].path = "/" + pieces[i].id + ".mid";
  }
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  try {
    parse_tag_table({"labels.csv", text, "label", size % 4 == 0 ? "key" : ""}, PieceIndex(pieces));
  } catch (const Failure&) {
    return 0;  // a clear refusal is a right answer
  }
  return 0;
}
