#include "tasks/tree/leaf_ordering.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

namespace stretto::host {
namespace {

constexpr std::size_t kept_ends = 32;
constexpr double no_path = std::numeric_limits<double>::infinity();

// The leaves that may end a subtree's order, and the shortest path from each to each. A path runs
// from one side of the subtree to the other.
struct Ends {
  std::vector<std::size_t> leaves;  // the left side's, then the right side's
  std::size_t left_count = 1;
  std::vector<double> lengths = {0};  // a row for each left end

  bool is_leaf() const { return leaves.size() == 1; }

  // Calls visit(other end, length) for each path from this end.
  template <class Visit>
  void for_paths(std::size_t end, Visit visit) const {
    if (is_leaf()) return visit(0, 0.0);
    const std::size_t right_count = leaves.size() - left_count;
    if (end < left_count) {
      for (std::size_t r = 0; r < right_count; ++r) {
        visit(left_count + r, lengths[end * right_count + r]);
      }
    } else {
      for (std::size_t l = 0; l < left_count; ++l) {
        visit(l, lengths[l * right_count + end - left_count]);
      }
    }
  }

  std::size_t end_at(std::size_t leaf) const {
    return static_cast<std::size_t>(std::find(leaves.begin(), leaves.end(), leaf) - leaves.begin());
  }
};

std::vector<std::size_t> most_promising(const std::vector<double>& shortest) {
  std::vector<std::size_t> ends(shortest.size());
  std::iota(ends.begin(), ends.end(), 0);
  std::stable_sort(ends.begin(), ends.end(),
                   [&](std::size_t a, std::size_t b) { return shortest[a] < shortest[b]; });
  ends.resize(std::min(ends.size(), kept_ends));
  return ends;
}

Ends join_ends(const Ends& left, const Ends& right, Distances distances) {
  const std::size_t rows = left.leaves.size();
  const std::size_t columns = right.leaves.size();
  std::vector<double> seams;
  for (const std::size_t a : left.leaves) {
    for (const std::size_t b : right.leaves) seams.push_back(distances(a, b));
  }
  std::vector<double> lengths(rows * columns, no_path);
  std::vector<double> best_from(rows, no_path), best_to(columns, no_path), to_seam(columns);
  for (std::size_t from = 0; from < rows; ++from) {
    std::fill(to_seam.begin(), to_seam.end(), no_path);
    left.for_paths(from, [&](std::size_t inner, double length) {
      for (std::size_t c = 0; c < columns; ++c) {
        to_seam[c] = std::min(to_seam[c], length + seams[inner * columns + c]);
      }
    });
    for (std::size_t to = 0; to < columns; ++to) {
      double& best = lengths[from * columns + to];
      right.for_paths(to, [&](std::size_t inner, double length) {
        best = std::min(best, to_seam[inner] + length);
      });
      best_from[from] = std::min(best_from[from], best);
      best_to[to] = std::min(best_to[to], best);
    }
  }
  const std::vector<std::size_t> froms = most_promising(best_from), tos = most_promising(best_to);
  Ends joined{{}, froms.size(), {}};
  for (const std::size_t from : froms) {
    joined.leaves.push_back(left.leaves[from]);
    for (const std::size_t to : tos) joined.lengths.push_back(lengths[from * columns + to]);
  }
  for (const std::size_t to : tos) joined.leaves.push_back(right.leaves[to]);
  return joined;
}

using LeafPair = std::pair<std::size_t, std::size_t>;

// The two leaves that meet in the middle of the shortest path between the outer ones.
LeafPair best_seam(const Ends& left, const Ends& right, LeafPair outer, Distances distances) {
  LeafPair seam;
  double shortest = no_path;
  left.for_paths(left.end_at(outer.first), [&](std::size_t a, double to_a) {
    right.for_paths(right.end_at(outer.second), [&](std::size_t b, double from_b) {
      const double length = to_a + distances(left.leaves[a], right.leaves[b]) + from_b;
      if (length > shortest) return;
      shortest = length;
      seam = {left.leaves[a], right.leaves[b]};
    });
  });
  return seam;
}

}  // namespace

void order_leaves(std::span<Merge> merges, Distances distances) {
  if (merges.empty()) return;
  const std::size_t pieces = merges.size() + 1;
  std::vector<Ends> ends;
  for (std::size_t piece = 0; piece < pieces; ++piece) ends.push_back({{piece}});
  for (const Merge& merge : merges) {
    ends.push_back(join_ends(ends[merge.left], ends[merge.right], distances));
  }

  // Each side's ends are sorted by promise, but ties may hide which two belong together.
  const Ends& root = ends.back();
  std::vector<LeafPair> outer(ends.size());
  double shortest = no_path;
  root.for_paths(0, [&](std::size_t end, double length) {
    if (length >= shortest && shortest != no_path) return;
    shortest = length;
    outer.back() = {root.leaves[0], root.leaves[end]};
  });
  for (std::size_t i = merges.size(); i-- > 0;) {
    Merge& merge = merges[i];
    const Ends& own = ends[pieces + i];
    const LeafPair wanted = outer[pieces + i];
    if (own.end_at(wanted.first) >= own.left_count) std::swap(merge.left, merge.right);
    const LeafPair seam = best_seam(ends[merge.left], ends[merge.right], wanted, distances);
    outer[merge.left] = {wanted.first, seam.first};
    outer[merge.right] = {seam.second, wanted.second};
  }
}

}  // namespace stretto::host
