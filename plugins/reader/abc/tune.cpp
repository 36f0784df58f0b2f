#include "tune.hpp"

#include <algorithm>
#include <utility>

#include "reader/common/score/text.hpp"

namespace stretto::abc {

Tune::Tune(const Style& file_style) : style_(file_style) {}

void Tune::read_line(std::string_view line) {
  if (const std::optional<Field> field = field_of(line)) {
    is_in_history_ = field->name == 'H' && voices_.empty();
    score_.declares_meter |= field->name == 'M';
    if (field->name == 'm') score_.counts.add("left_out.macros");
    return voices_.empty() ? read_header_field(*field) : read_body_field(*field);
  }
  if (line.front() == '%' || is_in_history_) return;
  if (voices_.empty()) throw Error("K: must end the header before " + score::in_quotes(line));
  read_music(line);
}

void Tune::read_header_field(Field field) {
  if (field.name == 'T' && title_.empty()) title_ = field.value;
  if (field.name == 'P') part_order_ = field.value;
  if (field.name == 'V') return header_voices_.push_back(field.value);
  apply(field, style_);
  if (field.name != 'K') return;

  if (!style_.unit) style_.unit = default_unit(style_.meter);
  score_.barline_at(0).meter = style_.meter;
  voices_.emplace_back(score_, 0, style_, 0);
  for (const std::string_view value : header_voices_) select_voice(value);
  current_ = 0;
}

void Tune::read_body_field(Field field) {
  if (field.name == 'V') {
    has_selected_voice_ = true;
    select_voice(field.value);
  } else if (field.name == 'P') {
    follows_part_label_ = true;
    const bool is_label = field.value.size() == 1 && field.value >= "A" && field.value <= "Z";
    if (is_label) form_.part(voices_[leader_.value_or(0)].time(), field.value[0]);
  } else if (!leader_ && !has_selected_voice_) {
    // Before any music or voice, a field is still for every voice.
    apply(field, style_);
    for (Voice& each : voices_) apply(field, each.style);
  } else {
    apply(field, voice().style);
  }
  if (field.name == 'M' && leads()) score_.barline_at(voice().time()).meter = voice().style.meter;
}

void Tune::select_voice(std::string_view value) {
  // A part label that comes before its voices starts them together.
  if (std::exchange(follows_part_label_, false)) {
    for (const Voice& each : voices_) part_start_ = std::max(part_start_, each.time());
  }
  // Music before the first V: is that of voice 1.
  if (voice_numbers_.empty() && leader_) voice_numbers_.emplace("1", 0);
  current_ = voice_numbers_.try_emplace(take_word(value), voice_numbers_.size()).first->second;
  if (current_ == voices_.size()) {
    score::check_limit(voices_.size() + 1, score::max_voices, "voices");
    voices_.emplace_back(score_, static_cast<std::int32_t>(current_), style_, part_start_);
  }
  if (voice().time() < part_start_) voice().start_bar(part_start_);
  apply({'V', value}, voice().style);
}

Table Tune::finish(const score::Policy& policy, std::int64_t ticks_per_quarter) {
  if (voices_.empty()) throw Error("the tune ends before K: ends its header");
  for (const Voice& each : voices_) {
    if (each.is_in_tuplet()) throw Error("the tune ends inside a tuplet");
    score_.end = std::max(score_.end, each.time());
  }
  form_.finish(part_order_, policy);
  Table table = table_of(std::move(score_), policy, ticks_per_quarter);
  if (!title_.empty()) table.set_property("title", score::valid_utf8(title_));
  return table;
}

}  // namespace stretto::abc
