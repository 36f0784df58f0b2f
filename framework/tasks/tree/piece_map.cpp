#include "tasks/tree/piece_map.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace stretto::host {
namespace {

using Rows = std::vector<std::vector<double>>;

double dot(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

// Squared distances, less the mean of their row and of their column.
Rows double_centred(const std::vector<MapBearings>& pieces) {
  const std::size_t landmarks = pieces[0].to_landmarks.size();
  Rows rows;
  std::vector<double> column_means(landmarks, 0);
  for (const MapBearings& piece : pieces) {
    std::vector<double>& row = rows.emplace_back();
    for (const double distance : piece.to_landmarks) row.push_back(distance * distance);
    const double mean = std::accumulate(row.begin(), row.end(), 0.0) / double(landmarks);
    for (std::size_t l = 0; l < landmarks; ++l) {
      row[l] -= mean;
      column_means[l] += row[l] / double(pieces.size());
    }
  }
  for (std::vector<double>& row : rows) {
    for (std::size_t l = 0; l < landmarks; ++l) row[l] -= column_means[l];
  }
  return rows;
}

// By power iteration. The direction is then taken out of the matrix, to make way for the next.
std::vector<double> take_main_direction(Rows& gram) {
  std::vector<double> direction(gram.size()), next(gram.size());
  for (std::size_t i = 0; i < gram.size(); ++i) direction[i] = 1 / double(i + 1);
  double eigenvalue = 0;
  for (int step = 0; step < 100; ++step) {
    for (std::size_t i = 0; i < gram.size(); ++i) next[i] = dot(gram[i], direction);
    eigenvalue = std::sqrt(dot(next, next));
    if (eigenvalue == 0) break;
    for (std::size_t i = 0; i < gram.size(); ++i) direction[i] = next[i] / eigenvalue;
  }
  for (std::size_t i = 0; i < gram.size(); ++i) {
    for (std::size_t j = 0; j < gram.size(); ++j) {
      gram[i][j] -= eigenvalue * direction[i] * direction[j];
    }
  }
  return direction;
}

std::vector<MapPoint> pivot_mds(const std::vector<MapBearings>& pieces, double radius) {
  const Rows rows = double_centred(pieces);
  const std::size_t landmarks = rows[0].size();
  Rows gram(landmarks, std::vector<double>(landmarks, 0));
  for (const std::vector<double>& row : rows) {
    for (std::size_t i = 0; i < landmarks; ++i) {
      for (std::size_t j = 0; j < landmarks; ++j) gram[i][j] += row[i] * row[j];
    }
  }
  const std::vector<double> across = take_main_direction(gram), up = take_main_direction(gram);
  std::vector<MapPoint> points;
  double farthest = 0;
  for (const std::vector<double>& row : rows) {
    points.push_back({dot(row, across), dot(row, up)});
    farthest = std::max({farthest, std::abs(points.back().x), std::abs(points.back().y)});
  }
  const double scale = farthest > 0 && std::isfinite(farthest) ? radius / farthest : 0;
  for (MapPoint& point : points) {
    point = scale > 0 ? MapPoint{point.x * scale, point.y * scale} : MapPoint{};
  }
  return points;
}

void attract(MapPoint& a, MapPoint& b, double rate) {
  const double dx = a.x - b.x, dy = a.y - b.y;
  const double step = rate / (1 + dx * dx + dy * dy);
  a = {a.x - step * dx, a.y - step * dy};
  b = {b.x + step * dx, b.y + step * dy};
}

void repel(MapPoint& a, const MapPoint& from, double rate) {
  const double dx = a.x - from.x, dy = a.y - from.y;
  const double square = dx * dx + dy * dy;
  const double step = rate / ((0.1 + square) * (1 + square));
  a = {a.x + step * dx, a.y + step * dy};
}

}  // namespace

std::vector<std::size_t> map_landmarks(std::size_t piece_count) {
  std::vector<std::size_t> landmarks(std::min<std::size_t>(piece_count, 48));
  for (std::size_t i = 0; i < landmarks.size(); ++i) {
    landmarks[i] = i * piece_count / landmarks.size();
  }
  return landmarks;
}

std::vector<MapPoint> map_pieces(const std::vector<MapBearings>& pieces) {
  if (pieces.empty()) return {};
  std::vector<MapPoint> points = pivot_mds(pieces, 8);
  const std::size_t rounds = std::clamp<std::size_t>(500'000 / pieces.size(), 60, 400);
  std::mt19937 random(1);
  const auto any_point = [&] { return points[random() * std::uint64_t{points.size()} >> 32]; };
  for (std::size_t round = 0; round < rounds; ++round) {
    const double rate = 1 - double(round) / double(rounds);
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
      double rank = 1;
      for (const std::size_t neighbour : pieces[piece].nearest) {
        attract(points[piece], points[neighbour], rate / ++rank);
        for (int i = 0; i < 2; ++i) repel(points[piece], any_point(), rate);
      }
    }
  }
  return points;
}

}  // namespace stretto::host
