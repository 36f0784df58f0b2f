#include "tasks/discover/point_patterns.hpp"

#include <algorithm>
#include <cmath>

namespace stretto::host {

std::vector<ScorePoint> points_of(const Table& piece) {
  const auto onsets = piece["onset"];
  const auto pitches = piece["midi"];
  std::vector<ScorePoint> points(piece.rows());
  for (std::size_t row = 0; row < points.size(); ++row) points[row] = {onsets[row], pitches[row]};
  return points;
}

Occurrence distinct(std::vector<ScorePoint> points) {
  std::ranges::sort(points);
  points.erase(std::unique(points.begin(), points.end()), points.end());
  return points;
}

std::int64_t ticks_of(double quarters, std::int64_t ticks_per_quarter) {
  const auto scale = static_cast<double>(ticks_per_quarter);
  const double shortfall = std::min(scale * 1e-5, 0.01);
  const double ticks = std::floor(quarters * scale + 0.5 + shortfall);
  return static_cast<std::int64_t>(std::clamp(ticks, -1e18, 1e18));
}

}  // namespace stretto::host
