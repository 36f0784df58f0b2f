// A walk down a column of the matrix misses the cache at every step, so the time goes on those.
// Each cluster therefore remembers its nearest neighbour: no merge brings a cluster nearer than
// both of its halves were, so the memory holds until that neighbour itself merges.
#include <cmath>
#include <limits>
#include <numeric>

#include "clustering/common/linkage/joins.hpp"

namespace stretto::linkage {
namespace {

struct Nearest {
  std::size_t slot = 0;
  double distance = std::numeric_limits<double>::infinity();
  double size = 1;  // that the neighbour had; once it has another, `distance` is a lower bound

  void offer(std::size_t other, double other_distance) {
    if (other_distance <= distance) [[unlikely]] {
      slot = other;
      distance = other_distance;
    }
  }
};

// Lance and Williams's update: the distance from cluster k to the union of a and b.
template <Method method>
double updated(double ka, double kb, double ab, double a, double b, double k) {
  double distance = std::max(ka, kb);
  if (method == Method::average) distance = (a * ka + b * kb) / (a + b);
  if (method == Method::weighted) distance = (ka + kb) / 2;
  if (method == Method::ward) {
    distance = std::sqrt(((k + a) * ka * ka + (k + b) * kb * kb - k * ab * ab) / (a + b + k));
  }
  return std::max(std::min(ka, kb), distance);  // rounding must not break the rule above
}

// A cluster lives in the slot of its first piece.
template <Method method>
class Clusters {
 public:
  Clusters(Distances distances, const Host& host)
      : values_(distances.values().data()),
        active_(distances.piece_count()),
        row_starts_(active_.size()),
        sizes_(active_.size(), 1),
        nearest_(active_.size()) {
    const std::size_t count = active_.size();
    std::iota(active_.begin(), active_.end(), 0);
    for (std::size_t a = 0; a + 1 < count; ++a) {
      host.stop_if_cancelled();
      row_starts_[a] = Distances::index(count, a, a + 1) - (a + 1);
      Nearest best = nearest_[a];
      const double* row = &at(a, a + 1);
      for (std::size_t b = a + 1; b < count; ++b, ++row) {
        best.offer(b, *row);
        nearest_[b].offer(a, *row);
      }
      nearest_[a] = best;
    }
  }

  std::size_t count() const { return active_.size(); }
  double lower_bound(std::size_t a) const { return nearest_[a].distance; }

  const Nearest& nearest(std::size_t a) {
    if (sizes_[nearest_[a].slot] == nearest_[a].size) return nearest_[a];
    const std::size_t position = position_of(a);
    Nearest best;
    for (std::size_t i = 0; i < position; ++i) {
      if (i + prefetch_ahead < position) prefetch(active_[i + prefetch_ahead], a);
      best.offer(active_[i], at(active_[i], a));
    }
    for (const std::size_t k : std::span(active_).subspan(position + 1)) best.offer(k, at(a, k));
    return remember(a, best);
  }

  // Moves b into a, which is the lower slot.
  void merge(std::size_t a, std::size_t b) {
    const std::size_t a_position = position_of(a);
    const std::size_t b_position = position_of(b);
    const double ab = at(a, b);
    const double a_size = sizes_[a];
    const double b_size = std::exchange(sizes_[b], 0);
    Nearest best;
    const auto update = [&](std::size_t k, double& ka, double kb) {
      ka = updated<method>(ka, kb, ab, a_size, b_size, sizes_[k]);
      best.offer(k, ka);
    };
    for (std::size_t i = 0; i < b_position; ++i) {
      const std::size_t ahead = i + prefetch_ahead;
      if (ahead < a_position) prefetch(active_[ahead], a);
      if (ahead < b_position) prefetch(active_[ahead], b);
      const std::size_t k = active_[i];
      if (k != a) update(k, k < a ? at(k, a) : at(a, k), at(k, b));
    }
    for (const std::size_t k : std::span(active_).subspan(b_position + 1)) {
      update(k, at(a, k), at(b, k));
    }
    active_.erase(active_.begin() + static_cast<std::ptrdiff_t>(b_position));
    sizes_[a] += b_size;
    remember(a, best);
  }

 private:
  double& at(std::size_t low, std::size_t high) const { return values_[row_starts_[low] + high]; }
  void prefetch(std::size_t low, std::size_t high) const {
    __builtin_prefetch(&at(low, high), 0, 2);
  }

  std::size_t position_of(std::size_t slot) const {
    return std::ranges::lower_bound(active_, slot) - active_.begin();
  }

  const Nearest& remember(std::size_t a, Nearest best) {
    best.size = sizes_[best.slot];
    return nearest_[a] = best;
  }

  double* values_;
  std::vector<std::size_t> active_;  // sorted
  std::vector<std::size_t> row_starts_;
  std::vector<double> sizes_;  // 0 for an empty slot
  std::vector<Nearest> nearest_;
};

template <Method method>
std::vector<Join> follow_chains(Distances distances, const Host& host) {
  Clusters<method> clusters(distances, host);
  std::vector<Join> chain;  // each step leads from a to b, and is shorter than the one before
  std::vector<Join> joins;
  std::size_t end = 0;
  while (clusters.count() > 1) {
    host.stop_if_cancelled();
    if (chain.empty() || (clusters.lower_bound(end) < chain.back().height &&
                          clusters.nearest(end).distance < chain.back().height)) {
      const Nearest& next = clusters.nearest(end);
      chain.push_back({end, next.slot, next.distance});
      end = next.slot;
      continue;
    }
    const Join join = joins.emplace_back(chain.back());
    chain.pop_back();
    end = std::min(join.a, join.b);
    clusters.merge(end, std::max(join.a, join.b));
    if (!chain.empty()) {
      end = chain.back().a;
      chain.pop_back();
    }
  }
  return joins;
}

}  // namespace

std::vector<Join> nearest_neighbour_chain(Method method, Distances distances, const Host& host) {
  switch (method) {
    case Method::average:
      return follow_chains<Method::average>(distances, host);
    case Method::weighted:
      return follow_chains<Method::weighted>(distances, host);
    case Method::ward:
      return follow_chains<Method::ward>(distances, host);
    default:
      return follow_chains<Method::complete>(distances, host);
  }
}

}  // namespace stretto::linkage
