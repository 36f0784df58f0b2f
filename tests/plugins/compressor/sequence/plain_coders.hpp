// LZ77, LZ78 and BWT written straight from their definitions, for tests and benchmarks to compare.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <numeric>
#include <stretto/input.hpp>

namespace stretto::test::plain {

template <std::size_t Width>
using Points = std::vector<std::array<std::int64_t, Width>>;

// Adds up the numbers of an encoding.
struct Size {
  bool in_bits;
  std::size_t total = 0;

  static std::size_t gamma(std::uint64_t n) {
    return n == UINT64_MAX ? 129 : 2 * std::bit_width(n + 1) - 1;
  }
  void add(std::size_t number, std::size_t bits) {
    total += in_bits ? bits : characters(static_cast<std::int64_t>(number));
  }
  void count(std::size_t items) { total += in_bits ? gamma(items) : 0; }
  void point(std::span<const std::int64_t> values) {
    for (const std::int64_t value : values) {
      const std::uint64_t folded = value < 0 ? 2 * static_cast<std::uint64_t>(-(value + 1)) + 1
                                             : 2 * static_cast<std::uint64_t>(value);
      add(value, gamma(folded));
    }
  }
};

template <std::size_t Width>
std::size_t lz77(Points<Width> text, std::size_t window, std::size_t lookahead, bool in_bits) {
  Size size{in_bits};
  size.count(text.size());
  const std::size_t nulls = window == 0 ? 0 : window - lookahead;
  text.insert(text.begin(), nulls, {});
  for (std::size_t at = nulls; at < text.size();) {
    const std::size_t limit = std::min(lookahead - 1, text.size() - at - 1);
    const std::size_t places = window == 0 ? at : nulls;
    std::size_t pointer = 0;
    std::size_t length = 0;
    for (std::size_t place = 0; place < places; ++place) {
      const std::size_t from = window == 0 ? at - 1 - place : at - nulls + place;
      std::size_t run = 0;
      while (run < limit && text[from + run] == text[at + run]) ++run;
      if (run <= length) continue;
      length = run;
      pointer = window == 0 ? place + 1 : place;
    }
    size.add(length, Size::gamma(length));
    size.add(pointer, length == 0 ? 0 : std::bit_width(places - 1));
    size.point(text[at + length]);
    at += length + 1;
  }
  return size.total;
}

template <std::size_t Width>
std::size_t lz78(const Points<Width>& text, bool in_bits) {
  Size size{in_bits};
  size.count(text.size());
  std::map<std::pair<int, std::array<std::int64_t, Width>>, int> dictionary;
  int phrase = -1;
  for (const auto& point : text) {
    const std::size_t known = dictionary.size();
    const auto [entry, is_new] = dictionary.try_emplace({phrase, point}, known);
    if (is_new) {
      size.add(std::max(phrase, 0), std::bit_width(known));
      size.point(point);
    }
    phrase = is_new ? -1 : entry->second;
  }
  if (phrase != -1) size.add(phrase, std::bit_width(dictionary.size()));
  return size.total;
}

inline void add_huffman(const std::vector<std::size_t>& indices, std::size_t kinds, Size& size) {
  std::multimap<std::size_t, std::vector<std::size_t>> trees;
  for (std::size_t kind = 0; kind < kinds; ++kind) {
    trees.emplace(std::ranges::count(indices, kind), std::vector{kind});
  }
  std::vector<std::size_t> lengths(kinds, kinds == 1 ? 1 : 0);
  while (trees.size() > 1) {
    auto merged = trees.extract(trees.begin());
    const auto other = trees.extract(trees.begin());
    merged.key() += other.key();
    merged.mapped().insert(merged.mapped().end(), other.mapped().begin(), other.mapped().end());
    for (const std::size_t kind : merged.mapped()) ++lengths[kind];
    trees.insert(std::move(merged));
  }
  for (const std::size_t length : lengths) size.add(length, Size::gamma(length));
  for (const std::size_t index : indices) size.total += lengths[index];
  size.total += size.in_bits ? 0 : 1;
}

template <std::size_t Width>
std::size_t bwt(const Points<Width>& text, bool huffman, bool in_bits) {
  Size size{in_bits};
  const std::size_t n = text.size();
  size.count(n);
  if (n == 0) return size.total;
  Points<Width> twice = text;
  twice.insert(twice.end(), text.begin(), text.end());
  std::vector<std::size_t> starts(n);
  std::iota(starts.begin(), starts.end(), 0);
  std::ranges::stable_sort(starts, [&](std::size_t a, std::size_t b) {
    return std::ranges::lexicographical_compare(std::span(twice).subspan(a, n),
                                                std::span(twice).subspan(b, n));
  });
  size.add(std::ranges::find(starts, 0U) - starts.begin(), std::bit_width(n - 1));

  Points<Width> list;
  std::vector<std::size_t> indices;
  for (const std::size_t start : starts) {
    auto found = std::ranges::find(list, twice[start + n - 1]);
    if (found == list.end()) found = list.insert(found, twice[start + n - 1]);
    indices.push_back(found - list.begin());
    std::rotate(list.begin(), found, found + 1);
  }
  size.count(list.size());
  for (const auto& point : list) size.point(point);
  if (huffman) {
    add_huffman(indices, list.size(), size);
  } else {
    for (const std::size_t index : indices) size.add(index, Size::gamma(index));
  }
  return size.total;
}

template <std::size_t Width>
Points<Width> points_of(const Input& input) {
  Points<Width> points(input.rows());
  for (std::size_t row = 0; row < points.size(); ++row) {
    std::ranges::copy(input.row(row), points[row].begin());
  }
  return points;
}

}  // namespace stretto::test::plain
