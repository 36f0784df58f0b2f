#include "clustering/common/linkage/linkage.hpp"

#include <numeric>

#include "clustering/common/linkage/joins.hpp"

namespace stretto::linkage {

void link(Method method, Distances distances, std::span<Merge> merges, const Host& host) {
  std::vector<Join> joins = method == Method::single
                                ? minimum_spanning_tree(distances, host)
                                : nearest_neighbour_chain(method, distances, host);
  std::ranges::stable_sort(joins, {}, &Join::height);
  // The lowest join is the least distance of all.
  if (method == Method::ward && !joins.empty() && joins.front().height < 0) {
    throw Error("Ward's method squares distances, so it cannot take negative ones; use average");
  }

  const std::size_t count = distances.piece_count();
  std::vector<std::size_t> parent(2 * count - 1);
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](std::size_t at) {
    while (parent[at] != at) at = parent[at] = parent[parent[at]];
    return at;
  };
  const auto size = [&](std::size_t at) { return at < count ? 1 : merges[at - count].size; };
  for (std::size_t i = 0; i < joins.size(); ++i) {
    const std::size_t a = root(joins[i].a);
    const std::size_t b = root(joins[i].b);
    merges[i] = {std::min(a, b), std::max(a, b), joins[i].height, size(a) + size(b)};
    parent[a] = parent[b] = count + i;
  }
}

}  // namespace stretto::linkage
