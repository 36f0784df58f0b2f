#include <algorithm>
#include <cmath>
#include <random>

#include "framework/study/matrices.hpp"
#include "support/catch.hpp"
#include "tasks/tree/leaf_ordering.hpp"
#include "tasks/tree/piece_map.hpp"
#include "tasks/tree/quality.hpp"
#include "tasks/tree/shape.hpp"
#include "tasks/tree/thumbnail.hpp"

namespace {

using namespace stretto;
using namespace stretto::host;
using namespace stretto::test;
using Numbers = std::vector<std::size_t>;

// ((0, 3), (2, (1, 4)))
const std::vector<Merge> five_leaves{{0, 3, 1, 2}, {1, 4, 2, 2}, {2, 6, 3, 3}, {5, 7, 5, 5}};

std::vector<Merge> random_tree(std::size_t pieces, std::mt19937& random) {
  Numbers open = first_numbers(pieces), sizes(pieces, 1);
  std::vector<Merge> merges;
  while (open.size() > 1) {
    std::shuffle(open.begin(), open.end(), random);
    const std::size_t a = open[0], b = open.back();
    open.pop_back();
    open[0] = sizes.size();
    sizes.push_back(sizes[a] + sizes[b]);
    merges.push_back({a, b, double(merges.size()), sizes.back()});
  }
  return merges;
}

double path_length(const std::vector<Merge>& merges, Distances distances) {
  const Numbers order = leaf_order(merges);
  double length = 0;
  for (std::size_t i = 1; i < order.size(); ++i) length += distances(order[i - 1], order[i]);
  return length;
}

TEST_CASE("a cut undoes the last merges and numbers clusters from the left") {
  CHECK(leaf_order(five_leaves) == Numbers{0, 3, 2, 1, 4});
  CHECK(cut_tree(five_leaves, 1) == Numbers{0, 0, 0, 0, 0});
  CHECK(cut_tree(five_leaves, 2) == Numbers{0, 1, 1, 0, 1});
  CHECK(cut_tree(five_leaves, 3) == Numbers{0, 2, 1, 0, 2});
  CHECK(cut_tree(five_leaves, 5) == Numbers{0, 3, 2, 1, 4});
  CHECK(cut_tree({}, 1) == Numbers{0});
}

TEST_CASE("a tree keeps its own heights perfectly, and constant distances have no correlation") {
  OwnedDistances heights(5, [](auto, auto) { return 5.0; });
  CHECK(!cophenetic_correlation(five_leaves, heights.view()));
  heights.view()(0, 3) = 1;
  heights.view()(1, 4) = 2;
  heights.view()(1, 2) = heights.view()(2, 4) = 3;
  CHECK(cophenetic_correlation(five_leaves, heights.view()).value() == Approx(1));
}

TEST_CASE("agreement with labels") {
  // Of 15 pairs, 6 share a cluster, 3 a label and 2 both: (2 - 1.2) / (4.5 - 1.2).
  const ClusterAgreement partial = agreement(Numbers{0, 0, 0, 1, 1, 1}, Numbers{7, 7, 8, 8, 9, 9});
  CHECK(partial.adjusted_rand_index == Approx(0.8 / 3.3));
  CHECK(partial.purity == Approx(4.0 / 6));
  CHECK(agreement(Numbers{0, 0, 1}, Numbers{5, 5, 2}).adjusted_rand_index == Approx(1));
  CHECK(agreement(Numbers{0, 0}, Numbers{1, 1}).adjusted_rand_index == 1);
}

TEST_CASE("the leaf order is the best of all that a small tree allows") {
  std::mt19937 random(7);
  for (std::size_t trial = 0; trial < 60; ++trial) {
    const std::size_t pieces = 2 + trial % 10;
    OwnedDistances distances(pieces, [&](auto, auto) { return double(random() % 20); });
    std::vector<Merge> merges = random_tree(pieces, random);
    double best = HUGE_VAL;
    for (unsigned flips = 0; flips < 1U << merges.size(); ++flips) {
      std::vector<Merge> flipped = merges;
      for (std::size_t i = 0; i < merges.size(); ++i) {
        if ((flips >> i & 1) != 0) std::swap(flipped[i].left, flipped[i].right);
      }
      best = std::min(best, path_length(flipped, distances.view()));
    }
    order_leaves(merges, distances.view());
    CHECK(path_length(merges, distances.view()) == best);
  }
}

TEST_CASE("a long chain of merges is put back in line") {
  // Points on a line, joined outwards from the middle.
  constexpr std::size_t pieces = 2001;
  OwnedDistances distances(pieces, [](auto a, auto b) { return double(b - a); });
  std::vector<Merge> merges;
  for (std::size_t i = 0; i + 1 < pieces; ++i) {
    const std::size_t next = i % 2 == 0 ? 1001 + i / 2 : 999 - i / 2;
    merges.push_back({next, i == 0 ? 1000 : pieces + i - 1, double(i), i + 2});
  }
  order_leaves(merges, distances.view());
  CHECK(path_length(merges, distances.view()) == pieces - 1);
}

TEST_CASE("a thumbnail follows the order, and averages blocks of a large matrix") {
  OwnedDistances three(3, [](auto a, auto b) { return double(a + b); });
  const MatrixThumbnail small = thumbnail_of(three.view(), Numbers{2, 0, 1});
  CHECK(std::isnan(small.cells[0]));
  CHECK(small.cells[1] == 2);
  CHECK(small.cells[6] == 3);
  OwnedDistances many(1280, [](auto a, auto b) { return double(b - a); });
  const MatrixThumbnail large = thumbnail_of(many.view(), first_numbers(1280));
  CHECK(large.side == 640);
  CHECK(large.cells[5] == 10);
}

TEST_CASE("the map puts each piece beside one of its own family") {
  constexpr std::size_t families = 20, pieces = 200;
  std::vector<MapBearings> bearings(pieces);
  for (std::size_t piece = 0; piece < pieces; ++piece) {
    for (const std::size_t landmark : map_landmarks(pieces)) {
      const float distance = landmark % families == piece % families ? 0.8F : 1;
      bearings[piece].to_landmarks.push_back(landmark == piece ? 0 : distance);
    }
    for (std::size_t i = 1; i <= 6; ++i) {
      bearings[piece].nearest.push_back((piece + i * families) % pieces);
    }
  }
  const std::vector<MapPoint> points = map_pieces(bearings);
  for (std::size_t piece = 0; piece < pieces; ++piece) {
    std::pair<double, std::size_t> nearest{HUGE_VAL, 0};
    for (std::size_t other = 0; other < pieces; ++other) {
      const double gap =
          std::hypot(points[piece].x - points[other].x, points[piece].y - points[other].y);
      if (other != piece) nearest = std::min(nearest, {gap, other});
    }
    CHECK(nearest.second % families == piece % families);
  }
}

}  // namespace
