// A clustering plugin turns distances into a binary tree. This one grows a single cluster from the
// first piece, and always adds the piece that is nearest to it.
#include <algorithm>
#include <numeric>
#include <stretto/clustering.hpp>
#include <vector>

struct Ladder {
  static stretto::Description describe() {
    // Change the version whenever the output changes: results record it.
    return {.name = "my-plugin", .version = "1", .summary = "Grows one cluster, a piece at a time"};
  }

  // Pieces are clusters 0 to n - 1, and merge i makes cluster n + i. The distances may be
  // overwritten: here, those of piece 0 become those of the growing cluster.
  void cluster(stretto::Distances distances, std::span<stretto::Merge> merges) const {
    const std::size_t count = distances.piece_count();
    std::vector<std::size_t> outside(count - 1);
    std::iota(outside.begin(), outside.end(), 1);
    const auto reach = [&](std::size_t piece) -> double& { return distances(0, piece); };
    for (std::size_t i = 0; i < merges.size(); ++i) {
      const std::size_t added = std::ranges::min(outside, {}, reach);
      std::erase(outside, added);
      merges[i] = {.left = added,
                   .right = i == 0 ? 0 : count + i - 1,
                   .height = std::max(reach(added), i == 0 ? 0 : merges[i - 1].height),
                   .size = i + 2};
      for (const std::size_t piece : outside) {
        reach(piece) = std::min(reach(piece), distances(added, piece));
      }
    }
  }
};

STRETTO_EXPORT(stretto::clustering<Ladder>)
