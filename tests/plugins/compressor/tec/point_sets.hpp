// Made-up point sets, and the way from a set to a plugin and back.
#pragma once

#include <random>

#include "plain_tec.hpp"
#include "support/plugins.hpp"

namespace stretto::test {

inline Table table_of_set(const plain::Set& points) {
  Table table(points.size());
  for (std::size_t column = 0; column < (points.empty() ? 2 : points.begin()->size()); ++column) {
    std::ranges::transform(points, table.add("x" + std::to_string(column)).begin(),
                           [&](const plain::Vector& point) { return point[column]; });
  }
  return table;
}

inline host::InputBuffer input_of_set(const plain::Set& points) {
  const Table table = table_of_set(points);
  std::vector<std::string> names;
  for (std::size_t i = 0; i < table.column_count(); ++i) names.push_back(table.column_name(i));
  return input_of(table, InputKind::set, names);
}

inline plain::Set set_of(const Input& input) {
  plain::Set points;
  for (std::size_t i = 0; i < input.rows(); ++i) {
    points.emplace(input.row(i).begin(), input.row(i).end());
  }
  return points;
}

inline plain::Set grid(std::int64_t onsets, std::int64_t pitches) {
  plain::Set points;
  for (std::int64_t i = 0; i < onsets * pitches; ++i) points.insert({i / pitches, i % pitches});
  return points;
}

// About `size` points: some scattered, and the rest translated copies of parts of what came before.
inline plain::Set repetitive_set(std::uint64_t seed, std::size_t size, std::size_t columns) {
  std::mt19937_64 random(seed);
  const auto below = [&](std::size_t limit) { return static_cast<std::int64_t>(random() % limit); };
  const std::size_t length = 2 + size * (1 + below(4)) / (columns == 1 ? 1 : 3);
  const std::size_t height = 1 + below(8);
  const auto any_point = [&] {
    plain::Vector point{below(length)};
    while (point.size() < columns) point.push_back(below(height) - 2);
    return point;
  };
  std::vector<plain::Vector> points;
  while (points.size() < size) {
    points.push_back(any_point());
    if (below(3) != 0) continue;
    const std::size_t first = below(points.size());
    const std::size_t end = std::min<std::size_t>(points.size(), first + 2 + below(6));
    const plain::Vector target = any_point();
    for (std::size_t i = first; i < end; ++i) {
      points.push_back(plain::moved(points[i], points[first], target));
    }
  }
  return {points.begin(), points.end()};
}

}  // namespace stretto::test
