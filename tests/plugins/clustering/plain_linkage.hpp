// Agglomerative clustering by its definition: find the nearest two clusters, merge them, repeat.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <stretto/distances.hpp>
#include <string_view>
#include <vector>

namespace stretto::test {

// Euclidean distances between random points. In many dimensions some points are hubs, as under NCD.
inline std::vector<double> random_distances(std::size_t count, std::size_t dimensions,
                                            std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<double> points(count * dimensions);
  for (double& coordinate : points) coordinate = std::normal_distribution()(random);
  std::vector<double> distances;
  distances.reserve(Distances::pair_count(count));
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = a + 1; b < count; ++b) {
      double sum = 0;
      for (std::size_t i = 0; i < dimensions; ++i) {
        const double difference = points[a * dimensions + i] - points[b * dimensions + i];
        sum += difference * difference;
      }
      distances.push_back(std::sqrt(sum));
    }
  }
  return distances;
}

// Every cluster so far, with its distances to the others.
class PlainClusters {
 public:
  PlainClusters(std::string_view method, Distances distances)
      : method_(method), live_(distances.piece_count()), sizes_(live_.size(), 1) {
    std::iota(live_.begin(), live_.end(), 0);
    for (const std::size_t b : live_) {
      std::vector<double>& row = to_older_.emplace_back();
      for (std::size_t a = 0; a < b; ++a) row.push_back(distances(a, b));
    }
  }

  double distance(std::size_t a, std::size_t b) const {
    return to_older_[std::max(a, b)][std::min(a, b)];
  }

  Merge nearest_pair() const {
    Merge best{0, 0, INFINITY, 0};
    for (const std::size_t b : live_) {
      for (const std::size_t a : live_) {
        if (a >= b) break;
        if (distance(a, b) < best.height) best = {a, b, distance(a, b), sizes_[a] + sizes_[b]};
      }
    }
    return best;
  }

  void merge(std::size_t a, std::size_t b) {
    std::erase(live_, a);
    std::erase(live_, b);
    std::vector<double> row(sizes_.size());
    for (const std::size_t k : live_) row[k] = to_union(k, a, b);
    live_.push_back(sizes_.size());
    sizes_.push_back(sizes_[a] + sizes_[b]);
    to_older_.push_back(row);
  }

 private:
  double to_union(std::size_t k, std::size_t a, std::size_t b) const {
    const auto size = [this](std::size_t cluster) { return static_cast<double>(sizes_[cluster]); };
    const double x = distance(k, a);
    const double y = distance(k, b);
    if (method_ == "single") return std::min(x, y);
    if (method_ == "complete") return std::max(x, y);
    if (method_ == "weighted") return std::midpoint(x, y);
    if (method_ == "average") return std::lerp(x, y, size(b) / (size(a) + size(b)));
    const double squares = (size(k) + size(a)) * x * x + (size(k) + size(b)) * y * y -
                           size(k) * std::pow(distance(a, b), 2);
    return std::sqrt(squares / (size(k) + size(a) + size(b)));
  }

  std::string_view method_;
  std::vector<std::size_t> live_;
  std::vector<std::size_t> sizes_;
  std::vector<std::vector<double>> to_older_;
};

}  // namespace stretto::test
