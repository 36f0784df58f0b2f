#include "tasks/discover/algomus.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "tasks/discover/text_cursor.hpp"

namespace stretto::host {
namespace {

constexpr std::string_view word_ends = " \t,[]()";

// Two decimals stand for thirds: 1.67 is 5/3.
double with_exact_thirds(double bars) {
  const double thirds = std::round(bars * 3) / 3;
  return std::abs(bars - thirds) < 0.005 ? thirds : bars;
}

// A sum of signed terms, such as 3+1/4.
std::optional<BarTime> bar_time_of(std::string_view text) {
  if (text.empty()) return std::nullopt;
  BarTime time;
  while (!text.empty()) {
    std::string_view term = text.substr(0, text.find_first_of("+-", 1));
    text.remove_prefix(term.size());
    if (term.starts_with('+')) term.remove_prefix(1);
    const std::size_t slash = term.find('/');
    const std::optional<double> value = number_of(term.substr(0, slash));
    if (!value) return std::nullopt;
    if (slash == std::string_view::npos) {
      time.bars += with_exact_thirds(*value);
      continue;
    }
    const std::optional<double> denominator = number_of(term.substr(slash + 1));
    if (!denominator || *denominator < 1) return std::nullopt;
    time.whole_notes += *value / *denominator;
  }
  return time;
}

using Option = std::optional<BarTime> EntryOptions::*;

constexpr std::pair<std::string_view, Option> timed_options[] = {
    {"length", &EntryOptions::length},
    {"start", &EntryOptions::start},
    {"end", &EntryOptions::end},
    {"resolution", &EntryOptions::resolution},
    {"changeafter", &EntryOptions::change_after},
    {"change2after", &EntryOptions::change_back_after}};

class AlgomusParser {
 public:
  AlgomusParser(std::string_view text, const std::string& file) : cursor_(text, file, '#') {}

  std::vector<FugueAnalysis> parse() && {
    while (cursor_.next_line()) {
      if (cursor_.take("====")) {
        open_analysis();
      } else if (analyses_.empty()) {
        cursor_.fail_expecting("'====' and the name of a piece", cursor_.take_until(""));
      } else if (cursor_.take("==")) {
        open_pattern();
      } else if (in_pattern_) {
        add_entries();
      }
    }
    return std::move(analyses_);
  }

 private:
  void open_analysis() {
    const Place place = cursor_.place();
    const std::string_view name = cursor_.take_until(" \t=");
    if (name.empty()) cursor_.fail("the name of a piece must follow '===='");
    const bool has_offset = cursor_.take_until("").find("extra_offset") != std::string_view::npos;
    analyses_.push_back({place, std::string(name), has_offset, {}});
    bases_.clear();
    in_pattern_ = false;
  }

  void open_pattern() {
    const std::string_view label = cursor_.take_until(word_ends);
    if (label.empty()) cursor_.fail("a label must follow '=='");
    in_pattern_ = label != "cadences" && label != "pedals" && !cursor_.take("alternative");
    if (!in_pattern_) return;
    const EntryOptions options = take_options({});
    if (!cursor_.at_line_end()) cursor_.fail_expecting("the line's end", cursor_.take_until(""));
    bases_[label] = options;
    analyses_.back().patterns.push_back({std::string(label), options, {}});
  }

  void add_entries() {
    FuguePattern& pattern = analyses_.back().patterns.back();
    const std::string_view voices = cursor_.take_until(word_ends);
    if (voices.empty() || voices.size() > 2 ||
        voices.find_first_not_of("SATBC") != std::string_view::npos) {
      cursor_.fail_expecting("one or two of the voices S, A, T, B and C", voices);
    }
    while (!cursor_.at_line_end()) {
      const BarTime position = take_time();
      const Place place = cursor_.place();
      const EntryOptions options = take_options(pattern.options);
      pattern.entries.push_back({place, std::string(voices), position, options});
      if (!cursor_.take(",") && !cursor_.at_line_end()) {
        cursor_.fail_expecting("a comma", cursor_.take_until(""));
      }
    }
  }

  BarTime take_time() {
    const std::string_view word = cursor_.take_until(word_ends);
    const std::optional<BarTime> time = bar_time_of(word);
    if (!time) cursor_.fail_expecting("a time, such as 2.5, +1/8 or 3+1/4", word);
    return *time;
  }

  // Options in brackets and tags in parentheses, in any order.
  EntryOptions take_options(EntryOptions options) {
    EntryOptions own;
    while (true) {
      if (cursor_.take("(")) {
        cursor_.take_until(")");
        if (!cursor_.take(")")) cursor_.fail("')' is missing");
      } else if (cursor_.take("[")) {
        while (!cursor_.take("]")) take_option(own, options);
      } else {
        break;
      }
    }
    for (const auto& [name, option] : timed_options) {
      if (own.*option) options.*option = own.*option;
    }
    return options;
  }

  void take_option(EntryOptions& own, EntryOptions& inherited) {
    if (cursor_.at_line_end()) cursor_.fail("']' is missing");
    const std::string_view word = cursor_.take_until(word_ends);
    const auto* timed = std::ranges::find(timed_options, word, [](auto& o) { return o.first; });
    if (timed != std::end(timed_options)) {
      own.*timed->second = take_time();
    } else if (word == "base") {
      const std::string_view label = cursor_.take_until(word_ends);
      if (!bases_.contains(label)) cursor_.fail_expecting("an earlier pattern's label", label);
      inherited = bases_[label];
    } else if (word == "head" || word == "tail") {
      // These only say which part of the base is meant, unless a length follows at once.
      if (cursor_.peek() >= '0' && cursor_.peek() <= '9') own.length = take_time();
    } else {
      cursor_.fail_expecting("an option, such as length, start or end", word);
    }
  }

  TextCursor cursor_;
  std::vector<FugueAnalysis> analyses_;
  std::map<std::string_view, EntryOptions> bases_;
  bool in_pattern_ = false;
};

}  // namespace

bool is_algomus(std::string_view text) {
  for (TextCursor cursor(text, {}, '#'); cursor.next_line();) {
    if (cursor.take("====")) return true;
  }
  return false;
}

std::vector<FugueAnalysis> parse_algomus(std::string_view text, const std::string& file) {
  return AlgomusParser(text, file).parse();
}

}  // namespace stretto::host
