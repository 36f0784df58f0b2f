#include "plugin/clustering.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace stretto::host {

std::vector<Merge> Clustering::cluster(Distances distances) {
  const std::size_t count = distances.piece_count();
  if (count == 0) return {};
  std::vector<Merge> merges(count - 1);
  call(copy_sized<stretto_clustering>(plugin().abi.functions).cluster, count,
       distances.values().data(), merges.data());

  std::vector<std::uint64_t> sizes(count, 1);  // 0 once a cluster has been merged
  const auto take = [&sizes](std::uint64_t cluster) {
    return cluster < sizes.size() ? std::exchange(sizes[cluster], 0) : 0;
  };
  for (const Merge& merge : merges) {
    const std::size_t index = sizes.size() - count;
    const std::uint64_t left = take(merge.left);
    const std::uint64_t right = take(merge.right);
    if (left == 0 || right == 0) blame(fmt::format("merge {} does not join two clusters", index));
    if (merge.size != left + right) blame(fmt::format("merge {} has the wrong size", index));
    if (!std::isfinite(merge.height)) {
      blame(fmt::format("merge {} has the height {}", index, merge.height));
    }
    sizes.push_back(merge.size);
  }
  return merges;
}

}  // namespace stretto::host
