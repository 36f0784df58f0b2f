// Reads bytes as a truth file for a small piece, and scores what it gets against itself.
#include <cstdlib>

#include "tasks/discover/fugue_entries.hpp"
#include "tasks/discover/mirex_text.hpp"
#include "tasks/discover/scores.hpp"

namespace {

using namespace stretto;
using namespace stretto::host;

Table three_voices() {
  Table piece(192);
  for (const char* name : {"onset", "midi", "voice"}) piece.add(name);
  for (std::size_t row = 0; row < piece.rows(); ++row) {
    piece["onset"][row] = static_cast<std::int64_t>(row / 3 * 480);
    piece["midi"][row] = static_cast<std::int64_t>(48 + row % 3 * 12);
    piece["voice"][row] = static_cast<std::int64_t>(2 - row % 3);
  }
  for (std::int64_t bar = 0; bar < 8; ++bar) piece.bars.push_back({bar + 1, bar * 3840, 4, 4});
  return piece;
}

void check(const Truth& truth, const Table& piece) {
  const double f1 = score_patterns(truth.patterns, truth.patterns).three_layer.f1;
  if (!(f1 >= 0 && f1 <= 1 + 1e-9) || truth.names.size() != truth.patterns.size()) std::abort();
  try {
    const std::string text = mirex_text(truth.patterns, piece.ticks_per_quarter);
    if (parse_mirex(text, "again", piece).patterns != truth.patterns) std::abort();
  } catch (const Failure&) {
    std::abort();
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const Table piece = three_voices();
  static const std::vector<std::string> labels{"S", "CS"};
  const std::string_view text(data, size);
  try {
    if (!is_algomus(text)) {
      check(parse_mirex(text, "truth", piece), piece);
      return 0;
    }
    for (const FugueAnalysis& analysis : parse_algomus(text, "truth")) {
      check(truth_of(analysis, piece, labels), piece);
    }
  } catch (const Failure&) {
    // Refusing the file is right; anything else that is thrown is a fault.
  }
  return 0;
}
