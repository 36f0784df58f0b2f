#include "work.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "reader/common/score/text.hpp"
#include "token.hpp"

namespace stretto::kern {

using score::Fraction;
using score::take;

Work::Work(std::size_t spine_count) : spines_(spine_count) { score_.barline_at(now_); }

void Work::read(Tokens tokens) {
  const std::span<Spine> spines = spines_.active();
  if (tokens.size() != spines.size()) {
    throw Error("expected " + std::to_string(spines.size()) + " fields between tabs, but found " +
                std::to_string(tokens.size()));
  }
  const bool interprets = tokens[0].front() == '*';
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool is_kern = spines[i].kind == Spine::Kind::kern;
    if (interprets ? tokens[i].front() != '*' : is_kern && tokens[i].front() == '*') {
      throw Error("the line mixes interpretations and data, at " + score::in_quotes(tokens[i]));
    }
    if (interprets && is_kern) read_interpretation(spines[i], tokens[i]);
  }
  if (interprets) {
    spines_.follow_paths(tokens, now_);
  } else if (std::ranges::count(spines, Spine::Kind::unnamed, &Spine::kind) > 0) {
    throw Error("the spine added by *+ needs a kind like **kern");
  } else if (tokens[0].front() == '=') {
    read_barline(tokens);
  } else {
    read_data(tokens);
  }
}

void Work::read_interpretation(Spine& spine, std::string_view token) {
  if (take(token, "*M")) {
    if (const auto meter = meter_of(token)) {
      score_.barline_at(now_).meter = *meter;
      has_bars_ = score_.declares_meter = true;
    }
  } else if (take(token, "*>")) {
    read_section(token);
  } else if (take(token, "*ITr")) {
    spine.to_written = transposition_of(token);
  } else if (take(token, "*clef")) {
    spine.is_percussion = token.starts_with('X');
  } else if (take(token, "*S/")) {
    if (token != "fin") spine.is_ossia = token == "ossia" || score::integer_of(token) > 1;
  } else if (token == "*S-" || token == "*Xstrophe") {
    spine.is_ossia = false;
  } else if (token == "*thru") {
    is_written_out_ = true;
  }
}

void Work::read_section(std::string_view label) {
  if (take(label, "[")) {
    expansion_list_ = score::take_until(label, ']');
  } else if (label.find('[') == std::string_view::npos) {  // else another version, such as norep
    (open_section_ != nullptr ? *open_section_ : introduction_).to = now_;
    open_section_ = &(sections_[label] = {now_, now_});
  }
}

void Work::read_barline(Tokens tokens) {
  has_bars_ = true;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (spines_.active()[i].kind != Spine::Kind::kern || tokens[i] == ".") continue;
    if (tokens[i].front() != '=') {
      throw Error("the line mixes barlines and notes, at " + score::in_quotes(tokens[i]));
    }
    if (i == 0 || tokens[i] != tokens[0] || spines_.active()[0].kind != Spine::Kind::kern) {
      mark_barline(score_.barline_at(now_), tokens[i]);
    }
  }
}

// Everything on a line starts together, and the next line starts when the first note ends.
void Work::read_data(Tokens tokens) {
  const std::span<Spine> spines = spines_.active();
  const auto starts = [&](std::size_t i) {
    return spines[i].kind == Spine::Kind::kern && tokens[i] != ".";
  };
  // A spine whose rhythm disagrees with the others is counted, and the line waits for the latest.
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (starts(i) && !spines[i].is_ossia) now_ = std::max(now_, spines[i].free_at);
  }
  bool takes_time = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!starts(i)) continue;
    if (spines[i].free_at < now_) score_.counts.add("adjusted.gaps_in_spines");
    const Fraction duration = read_chord(spines[i], tokens[i]);
    spines[i].free_at = now_ + duration;
    takes_time |= duration > Fraction();
  }
  if (!takes_time) return;
  std::optional<Fraction> next;
  for (const Spine& spine : spines) {
    if (spine.free_at <= now_) continue;
    next = std::min(next.value_or(spine.free_at), spine.free_at);
    score_.end = std::max(score_.end, spine.free_at);
  }
  now_ = next.value_or(now_);
}

// Returns the duration of the first note, which is that of the chord.
Fraction Work::read_chord(Spine& spine, std::string_view token) {
  std::optional<Fraction> first;
  std::optional<Fraction> duration;
  bool is_grace = false;
  spine.starts_phrase |= token.find('{') != std::string_view::npos;
  while (!token.empty()) {
    const std::string_view member = score::take_until(token, ' ');
    if (member.empty()) continue;
    Event event = event_of(member);
    score::Note& note = event.note;
    is_grace = note.is_grace || (is_grace && !event.duration);
    if (is_grace || event.duration) duration = is_grace ? Fraction() : *event.duration;
    if (!duration) {
      score_.counts.add("adjusted.missing_durations");
      duration = 1;
    }
    if (!first || *first == Fraction()) first = duration;
    // A duration that a space has parted from its pitch is still that pitch's.
    if (event.is_rest || (!event.has_pitch && event.duration && !token.empty())) continue;
    if (!event.has_pitch) throw Error(score::in_quotes(member) + " is not a note or a rest");
    if (spine.is_ossia) {
      score_.counts.add("left_out.ossia_notes");
      continue;
    }
    note.onset = now_;
    note.duration = *duration;
    note.to_written = spine.to_written;
    note.voice = spine.track;
    note.layer = spine.layer;
    note.is_grace = is_grace;
    note.is_percussion |= spine.is_percussion;
    note.starts_phrase = std::exchange(spine.starts_phrase, false);
    score_.add(note);
  }
  return first.value_or(Fraction());
}

void Work::follow_expansion_list() {
  if (open_section_ != nullptr) open_section_->to = score_.end;
  if (is_written_out_ && expansion_list_.empty()) score_.form.push_back({0, score_.end});
  if (!expansion_list_.empty() && introduction_.to > 0) score_.form.push_back(introduction_);
  while (!expansion_list_.empty()) {
    const std::string_view label = score::trimmed(score::take_until(expansion_list_, ','));
    const auto section = sections_.find(label);
    if (section == sections_.end()) {
      score_.counts.add("left_out.part_orders");
      return score_.form.clear();
    }
    score::check_limit(score_.form.size() + 1, score::max_bars, "sections in an expansion list");
    score_.form.push_back(section->second);
  }
}

score::Score Work::finish(const score::Policy& policy) && {
  const std::vector<std::int32_t> voices = spines_.voices();
  for (score::Note& note : score_.notes) note.voice = voices[note.voice];
  if (!has_bars_) score_.barlines.clear();
  if (policy.expand_repeats) follow_expansion_list();
  return std::move(score_);
}

}  // namespace stretto::kern
