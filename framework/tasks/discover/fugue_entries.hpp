// Finds the notes that an Algomus analysis means, in a score with bars and a voice for each part.
#pragma once

#include <span>

#include "tasks/discover/algomus.hpp"
#include "tasks/discover/point_patterns.hpp"

namespace stretto::host {

// In ticks. The entry is in its second voice after `change`, until `change_back`.
struct EntrySpan {
  std::int64_t first = 0;  // onsets of its first and last notes
  std::int64_t last = 0;
  std::optional<std::int64_t> change;
  std::optional<std::int64_t> change_back;
};

// The id of its score: wtc1f01 for wtc-i-01, as Humdrum's edition has it, and otherwise its name.
std::string score_id_of(const FugueAnalysis& analysis);

// Throws Failure if the piece has no bar 1 or no one meter, or the entry is not fully specified.
EntrySpan span_of(const FugueEntry& entry, const Table& piece);

// The patterns that have one of these labels. An entry without notes is left out, with a warning.
Truth truth_of(const FugueAnalysis& analysis, const Table& piece,
               std::span<const std::string> labels);

}  // namespace stretto::host
