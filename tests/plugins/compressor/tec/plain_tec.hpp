// COSIATEC and SIATECCompress, straight from their definitions, for small values.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <tuple>
#include <vector>

namespace stretto::test::plain {

using Vector = std::vector<std::int64_t>;
using Set = std::set<Vector>;
using Occurrences = std::vector<Set>;

struct TecRules {
  bool siatec_compress = false;
  bool segment = false;
  double min_compactness = 0;
};

inline Vector moved(Vector point, const Vector& from, const Vector& to) {
  for (std::size_t i = 0; i < point.size(); ++i) point[i] += to[i] - from[i];
  return point;
}

inline std::pair<std::int64_t, std::int64_t> limits(const Set& points, std::size_t column) {
  const auto [least, greatest] =
      std::ranges::minmax_element(points, {}, [&](const Vector& point) { return point[column]; });
  return {(*least)[column], (*greatest)[column]};
}

inline Set region_of(const Set& occurrence, Set points, bool segment) {
  for (std::size_t column = 0; column < (segment ? 1 : occurrence.begin()->size()); ++column) {
    const auto range = limits(occurrence, column);
    std::erase_if(points, [&](const Vector& point) {
      return point[column] < range.first || point[column] > range.second;
    });
  }
  return points;
}

struct RankedTec {
  Occurrences occurrences;
  Set covered;
  std::size_t length = 0;
  double compactness = 0;
  // Least is best. Quotients of such small integers are equal as doubles only if they are equal.
  std::tuple<double, double, double, double, std::int64_t, std::int64_t, Vector, Set, Set> rank;
};

inline RankedTec ranked(const Set& pattern, const Set& anchors, const Set& whole, bool segment) {
  RankedTec tec;
  const auto size = static_cast<double>(pattern.size());
  for (const Vector& anchor : anchors) {
    Set& occurrence = tec.occurrences.emplace_back();
    for (const Vector& point : pattern) occurrence.insert(moved(point, *pattern.begin(), anchor));
    tec.covered.insert(occurrence.begin(), occurrence.end());
    const auto around = static_cast<double>(region_of(occurrence, whole, segment).size());
    tec.compactness = std::max(tec.compactness, size / around);
  }
  tec.length = pattern.size() + anchors.size() - 1;
  const auto extent = [&](std::size_t column) {
    return limits(pattern, column).second - limits(pattern, column).first;
  };
  std::int64_t volume = 1;
  for (std::size_t column = 0; column < pattern.begin()->size(); ++column) volume *= extent(column);
  const auto covered = static_cast<double>(tec.covered.size());
  const Vector& origin = *anchors.begin();
  const Vector second = std::min(*++anchors.begin(), *++tec.occurrences.front().begin());
  tec.rank = {-covered / static_cast<double>(tec.length),
              -tec.compactness,
              -covered,
              -size,
              extent(0),
              volume,
              moved(Vector(origin.size()), origin, second),
              tec.occurrences.front(),
              anchors};
  return tec;
}

// The TEC of every MTP of two or more points, and its conjugate, best first.
inline std::vector<RankedTec> siatec(const Set& points, const Set& whole, const TecRules& rules) {
  std::map<Vector, Set> mtps;
  for (const Vector& from : points) {
    for (const Vector& to : points) {
      if (from < to) mtps[moved(Vector(from.size()), from, to)].insert(from);
    }
  }
  std::vector<RankedTec> tecs;
  for (const auto& entry : mtps) {
    const Set& pattern = entry.second;
    if (pattern.size() < 2) continue;
    Set anchors = points;
    std::erase_if(anchors, [&](const Vector& anchor) {
      return !std::ranges::all_of(pattern, [&](const Vector& point) {
        return points.contains(moved(point, *pattern.begin(), anchor));
      });
    });
    tecs.push_back(ranked(pattern, anchors, whole, rules.segment));
    tecs.push_back(ranked(anchors, tecs.back().occurrences.front(), whole, rules.segment));
  }
  std::erase_if(tecs, [&](const auto& tec) { return tec.compactness < rules.min_compactness; });
  std::ranges::sort(tecs, {}, &RankedTec::rank);
  return tecs;
}

struct Cover {
  std::vector<Occurrences> tecs;
  std::size_t length = 0;
};

inline Cover cover(const Set& whole, const TecRules& rules = {}) {
  Cover result;
  Set uncovered = whole;
  const auto take_if_shorter = [&](const RankedTec& tec) {
    const auto is_new = [&](const Vector& point) { return uncovered.contains(point); };
    if (std::cmp_less_equal(std::ranges::count_if(tec.covered, is_new), tec.length)) return false;
    for (const Vector& point : tec.covered) uncovered.erase(point);
    result.tecs.push_back(tec.occurrences);
    result.length += tec.length;
    return true;
  };
  if (rules.siatec_compress) {
    for (const RankedTec& tec : siatec(whole, whole, rules)) take_if_shorter(tec);
  } else {
    for (bool took = true; took;) {
      const std::vector<RankedTec> tecs = siatec(uncovered, whole, rules);
      took = !tecs.empty() && take_if_shorter(tecs.front());
    }
  }
  result.length += uncovered.size();
  return result;
}

}  // namespace stretto::test::plain
