#include "tasks/discover/fugue_entries.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace stretto::host {
namespace {

const Bar& first_bar(const Table& piece, const Place& place) {
  const auto first = std::ranges::find(piece.bars, 1, &Bar::number);
  if (first == piece.bars.end() || first->beats <= 0 || first->beat_unit <= 0) {
    throw Failure(at(place, "entries are placed by bar, but the score has no bar 1 with a meter"));
  }
  const auto change = std::find_if(first, piece.bars.end(), [&](const Bar& bar) {
    return bar.beats != first->beats || bar.beat_unit != first->beat_unit;
  });
  if (change != piece.bars.end()) {
    throw Failure(at(place, fmt::format("entries are placed in one meter, but the score's changes "
                                        "at bar {}",
                                        change->number)));
  }
  return *first;
}

Occurrence notes_of(const FugueEntry& entry, const Table& piece,
                    std::span<const ScorePoint> points) {
  const EntrySpan span = span_of(entry, piece);
  const auto voices = piece["voice"];
  Occurrence notes;
  auto point = std::ranges::lower_bound(points, span.first, {}, &ScorePoint::onset);
  for (; point != points.end() && point->onset <= span.last; ++point) {
    const bool moved = span.change && point->onset > *span.change &&
                       !(span.change_back && point->onset > *span.change_back);
    const std::size_t voice =
        std::string_view("SATBC").find(moved ? entry.voices.back() : entry.voices.front());
    if (voices[static_cast<std::size_t>(point - points.begin())] ==
        static_cast<std::int64_t>(voice)) {
      notes.push_back(*point);
    }
  }
  return distinct(std::move(notes));
}

}  // namespace

std::string score_id_of(const FugueAnalysis& analysis) {
  constexpr std::string_view first_book = "wtc-i-";
  if (!analysis.name.starts_with(first_book)) return analysis.name;
  return "wtc1f" + analysis.name.substr(first_book.size());
}

EntrySpan span_of(const FugueEntry& entry, const Table& piece) {
  const EntryOptions& options = entry.options;
  if (!options.length)
    throw Failure(at(entry.place, "this entry has no length, nor has its pattern"));
  if (entry.voices.size() > 1 && !options.change_after) {
    throw Failure(at(entry.place, "an entry in two voices needs the option 'changeafter'"));
  }
  const Bar& bar = first_bar(piece, entry.place);
  const double bar_quarters =
      4.0 * static_cast<double>(bar.beats) / static_cast<double>(bar.beat_unit);
  const auto quarters = [&](BarTime time) {
    return time.bars * bar_quarters + 4 * time.whole_notes;
  };
  const double position =
      quarters(entry.position) - bar_quarters +
      static_cast<double>(bar.onset) / static_cast<double>(piece.ticks_per_quarter);
  const auto after = [&](double offset) {
    return ticks_of(position + offset, piece.ticks_per_quarter);
  };
  const BarTime ending = options.resolution.value_or(options.end.value_or(BarTime{}));
  EntrySpan span{after(quarters(options.start.value_or(BarTime{}))),
                 after(quarters(*options.length) + quarters(ending)),
                 {},
                 {}};
  if (options.change_after) span.change = after(quarters(*options.change_after));
  if (options.change_back_after) span.change_back = after(quarters(*options.change_back_after));
  return span;
}

Truth truth_of(const FugueAnalysis& analysis, const Table& piece,
               std::span<const std::string> labels) {
  if (analysis.has_offset) throw Failure(at(analysis.place, "'extra_offset' is not supported"));
  const std::vector<ScorePoint> points = points_of(piece);
  Truth truth;
  for (const FuguePattern& pattern : analysis.patterns) {
    if (std::ranges::find(labels, pattern.label) == labels.end()) continue;
    PointPattern occurrences;
    for (const FugueEntry& entry : pattern.entries) {
      occurrences.push_back(notes_of(entry, piece, points));
      if (!occurrences.back().empty()) continue;
      occurrences.pop_back();
      truth.warnings.push_back(
          at(entry.place, "the score has no notes for this entry, which is left out"));
    }
    if (occurrences.empty()) continue;
    std::ranges::sort(occurrences);
    truth.patterns.push_back(std::move(occurrences));
    truth.names.push_back(pattern.label);
  }
  return truth;
}

}  // namespace stretto::host
