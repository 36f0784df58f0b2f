#include "tasks/tree/shape.hpp"

namespace stretto::host {

std::vector<std::size_t> first_places(std::span<const Merge> merges) {
  const std::size_t pieces = merges.size() + 1;
  std::vector<std::size_t> first(pieces + merges.size(), 0);
  for (std::size_t i = merges.size(); i-- > 0;) {
    const Merge& merge = merges[i];
    const std::size_t left_size = merge.left < pieces ? 1 : merges[merge.left - pieces].size;
    first[merge.left] = first[pieces + i];
    first[merge.right] = first[pieces + i] + left_size;
  }
  return first;
}

std::vector<std::size_t> leaf_order(std::span<const Merge> merges) {
  const std::vector<std::size_t> first = first_places(merges);
  std::vector<std::size_t> order(merges.size() + 1);
  for (std::size_t piece = 0; piece < order.size(); ++piece) order[first[piece]] = piece;
  return order;
}

std::vector<std::size_t> cut_tree(std::span<const Merge> merges, std::size_t cluster_count) {
  const std::size_t pieces = merges.size() + 1;
  const std::vector<std::size_t> first = first_places(merges);
  std::vector<bool> starts_cluster(pieces, false);
  for (const Merge& undone : merges.last(cluster_count - 1)) {
    starts_cluster[first[undone.right]] = true;
  }
  std::vector<std::size_t> clusters(pieces);
  std::size_t cluster = 0;
  for (const std::size_t piece : leaf_order(merges)) {
    if (starts_cluster[first[piece]]) ++cluster;
    clusters[piece] = cluster;
  }
  return clusters;
}

}  // namespace stretto::host
