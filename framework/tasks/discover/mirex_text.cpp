#include "tasks/discover/mirex_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tasks/discover/text_cursor.hpp"

namespace stretto::host {
namespace {

class MirexParser {
 public:
  MirexParser(std::string_view text, const std::string& file, const Table& piece)
      : cursor_(text, file, '#'),
        ticks_per_quarter_(piece.ticks_per_quarter),
        notes_(points_of(piece)) {
    std::ranges::sort(notes_);
  }

  Truth parse() && {
    while (cursor_.next_line()) {
      if (cursor_.take("pattern")) {
        finish_pattern();
        heading_ = cursor_.place();
        truth_.patterns.emplace_back();
        truth_.names.push_back(fmt::format("pattern {}", truth_.patterns.size()));
      } else if (cursor_.take("occurrence")) {
        if (truth_.patterns.empty()) cursor_.fail("an occurrence must follow a line 'pattern1'");
        finish_occurrence();
        heading_ = cursor_.place();
        truth_.patterns.back().emplace_back();
      } else {
        add_point();
      }
    }
    finish_pattern();
    if (strays_ > 1) {
      truth_.warnings.back() += fmt::format(", nor for {}", counted(strays_ - 1, "later point"));
    }
    return std::move(truth_);
  }

 private:
  double take_number(std::string_view what) {
    const std::string_view word = cursor_.take_until(", \t");
    const std::optional<double> value = number_of(word);
    if (!value) cursor_.fail_expecting(what, word);
    return *value;
  }

  void add_point() {
    const Place place = cursor_.place();
    const double onset = take_number("'pattern', 'occurrence' or an onset");
    cursor_.take(",");
    const double pitch = take_number("a MIDI pitch");
    if (pitch != std::floor(pitch)) cursor_.fail("a MIDI pitch must be a whole number");
    if (!cursor_.at_line_end()) cursor_.fail_expecting("the line's end", cursor_.take_until(""));
    if (truth_.patterns.empty() || truth_.patterns.back().empty()) {
      throw Failure(at(place, "a point must follow the lines 'pattern1' and 'occurrence1'"));
    }
    const ScorePoint point{ticks_of(onset, ticks_per_quarter_), static_cast<std::int64_t>(pitch)};
    truth_.patterns.back().back().push_back(point);
    if (std::ranges::binary_search(notes_, point) || strays_++ > 0) return;
    truth_.warnings.push_back(
        at(place, fmt::format("the piece has no note for the point ({}, {})", onset, point.midi)));
  }

  void finish_occurrence() {
    if (truth_.patterns.back().empty()) return;
    Occurrence& points = truth_.patterns.back().back();
    if (points.empty()) throw Failure(at(heading_, "this occurrence has no points"));
    std::ranges::sort(points);
  }

  void finish_pattern() {
    if (truth_.patterns.empty()) return;
    if (truth_.patterns.back().empty())
      throw Failure(at(heading_, "this pattern has no occurrences"));
    finish_occurrence();
  }

  TextCursor cursor_;
  std::int64_t ticks_per_quarter_;
  std::vector<ScorePoint> notes_;
  Truth truth_;
  Place heading_;
  std::size_t strays_ = 0;
};

}  // namespace

Truth parse_mirex(std::string_view text, const std::string& file, const Table& piece) {
  return MirexParser(text, file, piece).parse();
}

std::string mirex_text(std::span<const PointPattern> patterns, std::int64_t ticks_per_quarter) {
  // The published truth has five decimals, and tools that compare floats need the same rounding.
  const int decimals = ticks_per_quarter <= 10'000 ? 5 : 12;
  std::string text;
  const auto out = std::back_inserter(text);
  for (std::size_t pattern = 0; pattern < patterns.size(); ++pattern) {
    fmt::format_to(out, "pattern{}\n", pattern + 1);
    for (std::size_t occurrence = 0; occurrence < patterns[pattern].size(); ++occurrence) {
      fmt::format_to(out, "occurrence{}\n", occurrence + 1);
      for (const auto [onset, midi] : patterns[pattern][occurrence]) {
        const double quarters = static_cast<double>(onset) / static_cast<double>(ticks_per_quarter);
        fmt::format_to(out, "{:.{}f}, {}\n", quarters, decimals, midi);
      }
    }
  }
  return text;
}

}  // namespace stretto::host
