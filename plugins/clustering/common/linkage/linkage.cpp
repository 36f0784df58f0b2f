#include "clustering/common/linkage/linkage.hpp"

#include <cmath>
#include <numeric>

namespace stretto::linkage {
namespace {

struct Join {
  std::size_t a;
  std::size_t b;
  double height;
};

// Lance and Williams's update: the distance from cluster k to the union of a and b.
double updated(Method method, double ka, double kb, double ab, double a, double b, double k) {
  switch (method) {
    case Method::single:
      return std::min(ka, kb);
    case Method::complete:
      return std::max(ka, kb);
    case Method::average:
      return (a * ka + b * kb) / (a + b);
    case Method::weighted:
      return (ka + kb) / 2;
    default:
      return std::sqrt(((k + a) * ka * ka + (k + b) * kb * kb - k * ab * ab) / (a + b + k));
  }
}

std::vector<Join> nearest_neighbour_chain(Method method, Distances distances, const Host& host) {
  std::vector<std::size_t> active(distances.piece_count());
  std::iota(active.begin(), active.end(), 0);
  std::vector<double> sizes(active.size(), 1);
  std::vector<std::size_t> chain;
  std::vector<Join> joins;
  while (active.size() > 1) {
    host.stop_if_cancelled();
    if (chain.empty()) chain = {active[0]};
    const std::size_t a = chain.back();
    std::size_t b = chain.size() > 1 ? chain[chain.size() - 2] : active[active[0] == a ? 1 : 0];
    double height = distances(a, b);
    for (const std::size_t k : active) {
      if (k != a && distances(a, k) < height) height = distances(a, b = k);
    }
    if (chain.size() < 2 || b != chain[chain.size() - 2]) {
      chain.push_back(b);
      continue;
    }
    chain.resize(chain.size() - 2);
    std::erase(active, a);
    for (const std::size_t k : active) {
      if (k == b) continue;
      distances(k, b) =
          updated(method, distances(k, a), distances(k, b), height, sizes[a], sizes[b], sizes[k]);
    }
    sizes[b] += sizes[a];
    joins.push_back({a, b, height});
  }
  return joins;
}

}  // namespace

void link(Method method, Distances distances, std::span<Merge> merges, const Host& host) {
  std::vector<Join> joins = nearest_neighbour_chain(method, distances, host);
  std::ranges::stable_sort(joins, {}, &Join::height);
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
