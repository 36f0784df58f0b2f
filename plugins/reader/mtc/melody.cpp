#include "reader/mtc/melody.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "reader/common/score/bars.hpp"
#include "reader/common/score/score.hpp"
#include "reader/common/score/text.hpp"

namespace stretto::mtc {
namespace {

using score::Fraction;

Error error_at_note(std::size_t index, const std::string& cause) {
  return Error("note " + std::to_string(index + 1) + ": " + cause);
}

template <class T>
bool is_given(const Feature<T>& feature, std::size_t note) {
  return !feature.empty() && feature[note].has_value();
}

Fraction amount_at(const Feature<std::string_view>& feature, std::size_t note) {
  const std::optional<Fraction> value = score::fraction_of(*feature[note]);
  if (!value || *value < 0) {
    throw error_at_note(note, score::in_quotes(*feature[note]) + " is not a length of time");
  }
  return *value;
}

// Each melody counts onsets in a unit of its own. A note that no rest follows gives it away.
Fraction quarters_per_tick(const Record& record) {
  for (std::size_t i = 0; i + 1 < record.nextisrest.size(); ++i) {
    if (record.nextisrest[i].value_or(true)) continue;
    const Fraction ticks = Fraction(*record.onsettick[i + 1]) - *record.onsettick[i];
    const Fraction duration = amount_at(record.duration_frac, i);
    if (ticks > 0 && duration > 0) return duration / ticks;
  }
  if (record.notes <= 1) return 0;
  throw Error("the unit of 'onsettick' is unknown, as 'nextisrest' is nowhere false");
}

void add_notes(const Record& record, score::Score& score) {
  const Fraction tick = quarters_per_tick(record);
  score.notes.reserve(record.notes);
  for (std::size_t i = 0; i < record.notes; ++i) {
    const std::optional<score::Pitch> pitch = score::pitch_of_name(*record.pitch[i]);
    if (!pitch) throw error_at_note(i, score::in_quotes(*record.pitch[i]) + " is not a pitch");
    const Fraction onset = tick * *record.onsettick[i];
    if (i > 0 && onset < score.notes.back().onset) {
      throw error_at_note(i, "it starts before the note before it");
    }
    score.add({.onset = onset, .duration = amount_at(record.duration_frac, i), .pitch = *pitch});
  }
}

score::Meter meter_at(const Record& record, std::size_t note) {
  std::string_view text = *record.timesignature[note];
  const std::optional<std::int64_t> beats = score::take_beats(text);
  const auto unit = score::take(text, "/") ? score::integer_of(text) : std::nullopt;
  if (!beats || !unit) {
    throw error_at_note(note, score::in_quotes(*record.timesignature[note]) + " is not a meter");
  }
  return score::meter_of(*beats, *unit);
}

// How long after its downbeat a note starts, where the record tells.
std::optional<Fraction> offset_in_bar(const Record& record, std::size_t note, Fraction duration) {
  if (!is_given(record.timesignature, note) || !is_given(record.beat_str, note) ||
      !is_given(record.beat_fraction_str, note) || !is_given(record.beatfraction, note)) {
    return std::nullopt;
  }
  const Fraction beats_long = amount_at(record.beatfraction, note);
  if (beats_long == 0) return std::nullopt;
  const Fraction beats_in =
      amount_at(record.beat_str, note) - 1 + amount_at(record.beat_fraction_str, note);
  if (beats_in < 0) throw error_at_note(note, "its beat is before the first");
  return beats_in * duration / beats_long;
}

// Each note tells its own downbeat, so short and long bars need no guesswork.
std::vector<score::Measure> measures_in(const Record& record, std::span<const score::Note> notes,
                                        std::span<std::int64_t> bar_of_note) {
  constexpr std::size_t max_bars_per_note = 64;
  std::vector<score::Measure> measures;
  const auto add = [&](Fraction downbeat, score::Meter meter) {
    const std::int64_t first = downbeat < notes.front().onset ? 0 : 1;
    measures.push_back(
        {downbeat, downbeat, meter, measures.empty() ? first : measures.back().number + 1});
  };
  for (std::size_t i = 0; i < notes.size(); ++i) {
    const std::optional<Fraction> offset = offset_in_bar(record, i, notes[i].duration);
    if (offset && (measures.empty() || notes[i].onset - *offset > notes[i - 1].onset)) {
      const Fraction downbeat = notes[i].onset - *offset;
      // No note marks a bar in which none starts.
      while (!measures.empty()) {
        const score::Measure last = measures.back();
        const Fraction next = last.downbeat + last.meter.bar_length();
        if (next + last.meter.bar_length() > downbeat) break;
        score::check_limit(measures.size(), std::min(score::max_bars, max_bars_per_note * i),
                           "bars for its notes");
        add(next, last.meter);
      }
      add(downbeat, meter_at(record, i));
    }
    bar_of_note[i] = measures.empty() ? 0 : measures.back().number;
  }
  return measures;
}

}  // namespace

Table melody_of(const Record& record, std::int64_t ticks_per_quarter) {
  score::Score score;
  add_notes(record, score);
  std::vector<std::int64_t> bar_of_note(record.notes);
  const std::vector<score::Measure> measures = measures_in(record, score.notes, bar_of_note);
  Table melody = score::table_of(std::move(score), {.join_ties = false}, ticks_per_quarter);
  melody.bars = score::bars_of(measures, ticks_per_quarter);
  if (!measures.empty()) std::ranges::copy(bar_of_note, melody.add("bar").begin());

  // A melody in free meter gets weights of 0, so that the corpus keeps the column.
  for (std::size_t i = 0; i < record.beatstrength.size(); ++i) {
    const double strength = record.beatstrength[i].value_or(0);
    if (strength < 0 || strength > 1) throw error_at_note(i, "'beatstrength' is not from 0 to 1");
    melody.add("beat")[i] = std::lround(64 * strength);
  }
  for (std::size_t i = 0; i < record.phrase_ix.size(); ++i) {
    melody.add("phrase")[i] = record.phrase_ix[i].value_or(0);
  }
  melody.set_property("id", record.id);
  if (!record.tune_family.empty()) melody.set_property("label", record.tune_family);
  return melody;
}

}  // namespace stretto::mtc
