#include "compressor/lz77/patterns.hpp"

#include <map>
#include <numeric>
#include <set>

namespace stretto::symbols {
namespace {

using NoteColumns = std::vector<std::span<const std::int64_t>>;
// The steps from each note to the next, which a translation leaves alone.
using Shape = std::vector<std::uint64_t>;

constexpr std::size_t shortest_variable = 4;

struct Group {
  double saving = 0;
  std::set<std::pair<std::size_t, std::size_t>> occurrences;  // first row and length
};

NoteColumns columns_behind(const Input& input, const Table& notes) {
  if (notes.rows() != input.rows()) throw Error("the notes do not match the input, row for row");
  NoteColumns columns;
  for (std::size_t i = 0; i < input.column_count(); ++i) {
    if (notes.has(input.column_name(i))) columns.push_back(notes[input.column_name(i)]);
  }
  if (columns.empty()) columns = {notes["onset"], notes["pitch"]};
  return columns;
}

Shape shape_of(const NoteColumns& columns, std::size_t first, std::size_t length) {
  Shape shape;
  for (std::size_t row = first + 1; row < first + length; ++row) {
    for (const auto column : columns) {
      shape.push_back(static_cast<std::uint64_t>(column[row]) -
                      static_cast<std::uint64_t>(column[row - 1]));
    }
  }
  return shape;
}

// Gives each match the group of the first earlier one that it is like.
class Grouping {
 public:
  explicit Grouping(NoteColumns columns) : columns_(std::move(columns)) {}

  Group& group_of(std::size_t first, std::size_t length) {
    const Shape whole = shape_of(columns_, first, length);
    if (const auto found = by_whole_.find(whole); found != by_whole_.end()) {
      return groups[found->second];
    }
    std::size_t index = groups.size();
    if (length >= shortest_variable) {
      const Shape but_first = shape_of(columns_, first + 1, length - 1);
      const Shape but_last = shape_of(columns_, first, length - 1);
      const auto consider = [&](const Index& known, const Shape& shape) {
        const auto found = known.find(shape);
        if (found != known.end()) index = std::min(index, found->second);
      };
      for (const Index* known : {&by_but_first_, &by_but_last_}) consider(*known, whole);
      if (length > shortest_variable) {
        for (const Shape* shorter : {&but_first, &but_last}) consider(by_whole_, *shorter);
      }
      consider(by_but_first_, but_first);
      consider(by_but_last_, but_last);
      by_but_first_.emplace(but_first, index);
      by_but_last_.emplace(but_last, index);
    }
    by_whole_.emplace(whole, index);
    if (index == groups.size()) groups.emplace_back();
    return groups[index];
  }

  std::vector<Group> groups;

 private:
  using Index = std::map<Shape, std::size_t>;

  NoteColumns columns_;
  Index by_whole_;
  Index by_but_first_;
  Index by_but_last_;
};

Pattern pattern_of(const Group& group) {
  Pattern pattern{group.saving, {}};
  for (const auto& [first, length] : group.occurrences) {
    std::vector<std::uint64_t>& rows = pattern.occurrences.emplace_back(length);
    std::iota(rows.begin(), rows.end(), first);
  }
  return pattern;
}

}  // namespace

std::vector<Pattern> patterns_of(std::span<const Match> matches, const Text& text,
                                 const Triples& triples, const Input& input, const Table& notes,
                                 Host host) {
  Grouping grouping(columns_behind(input, notes));
  std::size_t position = 0;
  for (const Match match : matches) {
    host.stop_if_cancelled();
    if (match.length != 0 && match.distance <= position) {
      Group& group = grouping.group_of(position, match.length);
      group.occurrences.emplace(position - match.distance, match.length);
      group.occurrences.emplace(position, match.length);
      group.saving -= static_cast<double>(triples.match_cost(match, position));
      for (std::size_t row = position; row < position + match.length; ++row) {
        group.saving += static_cast<double>(triples.cost.point(text.point_at(row)));
      }
    }
    position += match.length + 1;
  }
  std::vector<Pattern> patterns;
  for (const Group& group : grouping.groups) patterns.push_back(pattern_of(group));
  std::ranges::stable_sort(patterns, std::greater(), &Pattern::saving);
  return patterns;
}

}  // namespace stretto::symbols
