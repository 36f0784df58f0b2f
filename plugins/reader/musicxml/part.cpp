#include "part.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "document.hpp"
#include "reader/common/score/text.hpp"

namespace stretto::musicxml {

using score::Fraction;

void Cursor::advance(Fraction counted, Fraction exact) {
  counted_ += counted;
  exact_ += exact;
  furthest_ = std::max(furthest_, exact_);
  if (counted_ != exact_) corrections_[counted_] = exact_;
}

bool Cursor::move(Fraction counted) {
  const Fraction target = counted_ + counted;
  counted_ = std::max(target, Fraction());
  const auto correction = corrections_.find(counted_);
  exact_ = correction == corrections_.end() ? counted_ : correction->second;
  furthest_ = std::max(furthest_, exact_);
  return target == counted_;
}

// The children of a <note>, found in one pass.
struct Part::NoteElements {
  explicit NoteElements(pugi::xml_node note) {
    for (pugi::xml_node child = note.first_child(); child; child = child.next_sibling()) {
      const std::string_view name = name_of(child);
      if (name == "pitch") pitch = child;
      if (name == "unpitched") unpitched = child;
      if (name == "duration") duration = child;
      if (name == "voice") voice = child;
      if (name == "staff") staff = child;
      if (name == "type") type = child;
      if (name == "time-modification") tuplet = child;
      if (name == "dot") ++dots;
      is_rest |= name == "rest";
      is_chord |= name == "chord";
      is_grace |= name == "grace";
      is_cue |= name == "cue";
      // <tie> is the sound and <tied> the sign. Some programs write only one.
      if (name == "tie") read_tie(child);
      if (name != "notations") continue;
      for (const pugi::xml_node tied : child.children("tied")) read_tie(tied);
    }
  }

  void read_tie(pugi::xml_node tie) {
    const std::string_view end = attribute_of(tie, "type");
    starts_tie |= end == "start";
    ends_tie |= end == "stop";
  }

  // By its type, dots and tuplet.
  std::optional<Fraction> notated_duration() const {
    static constexpr std::array<std::string_view, 14> types{
        "1024th", "512th",   "256th", "128th", "64th",  "32nd", "16th",
        "eighth", "quarter", "half",  "whole", "breve", "long", "maxima"};
    const auto* found = std::ranges::find(types, text_of(type));
    if (found == types.end()) return std::nullopt;
    const Fraction plain = score::dotted({std::int64_t{1} << (found - types.begin()), 256}, dots);
    const std::int64_t actual = integer_of(tuplet.child("actual-notes"));
    const std::int64_t normal = integer_of(tuplet.child("normal-notes"));
    return actual > 0 && normal > 0 ? plain * Fraction(normal, actual) : plain;
  }

  score::Pitch written_pitch(score::Counts& counts) const {
    if (!pitch && !unpitched) throw Error("a <note> has no <pitch>, <unpitched> or <rest>");
    const std::string_view letter =
        text_of(pitch ? pitch.child("step") : unpitched.child("display-step"));
    const pugi::xml_node octave = pitch ? pitch.child("octave") : unpitched.child("display-octave");
    if (!pitch && letter.empty()) return score::spelled_pitch(6, 0, 4);  // the middle line
    const std::optional<int> step = letter.size() == 1 ? score::step_of(letter[0]) : std::nullopt;
    if (!step || !octave) throw Error("a pitch needs a step from A to G and an octave");
    const auto [alter, exact] = decimal_of(pitch.child("alter")).in_ticks(1);
    if (!exact) counts.add("adjusted.microtones");
    return score::spelled_pitch(*step, alter, integer_of(octave));
  }

  pugi::xml_node pitch, unpitched, duration, voice, staff, type, tuplet;
  std::int64_t dots = 0;
  bool is_rest = false, is_chord = false, is_grace = false, is_cue = false;
  bool starts_tie = false, ends_tie = false;
};

Fraction Part::read_measure(pugi::xml_node measure, std::int32_t index, MeasureMarks& marks,
                            score::Score& score) {
  cursor_ = {};
  chord_offset_ = {};
  for (pugi::xml_node child = measure.first_child(); child; child = child.next_sibling()) {
    const std::string_view name = name_of(child);
    if (name == "note") {
      read_note(NoteElements(child), index, score);
    } else if (name == "backup" || name == "forward") {
      const Fraction distance = duration_of(child.child("duration"), score.counts);
      if (!cursor_.move(name == "backup" ? 0 - distance : distance)) {
        score.counts.add("adjusted.backups_before_the_bar");
      }
    } else if (name == "attributes") {
      read_attributes(child, marks);
    } else if (name == "barline") {
      marks.read_barline(child, cursor_.offset());
    } else if (const pugi::xml_node sound = name == "sound" ? child : child.child("sound")) {
      marks.read_sound(sound);
    }
  }
  return cursor_.furthest();
}

void Part::read_attributes(pugi::xml_node attributes, MeasureMarks& marks) {
  if (const pugi::xml_node element = attributes.child("divisions")) {
    const Fraction divisions = decimal_of(element);
    if (divisions <= 0) throw Error("<divisions> must be above 0");
    division_ = 1 / divisions;
  }
  if (const pugi::xml_node time = attributes.child("time")) marks.read_time(time);
  for (const pugi::xml_node transpose : attributes.children("transpose")) {
    const std::int64_t semitones = decimal_of(transpose.child("chromatic")).in_ticks(1).ticks;
    const pugi::xml_node steps = transpose.child("diatonic");
    const std::int64_t octaves =
        std::clamp<std::int64_t>(integer_of(transpose.child("octave-change")), -99, 99);
    const std::int64_t staff = transpose.attribute("number").as_int();
    if (staff == 0) to_sounding_.clear();
    to_sounding_[staff] = score::interval_of(7 * octaves, 12 * octaves) +
                          (steps ? score::interval_of(integer_of(steps), semitones)
                                 : score::interval_of_semitones(semitones));
  }
}

Fraction Part::duration_of(pugi::xml_node duration, score::Counts& counts) const {
  if (!duration) throw Error("a <duration> is missing");
  const Fraction divisions = decimal_of(duration);
  if (divisions < 0) throw Error("a <duration> is negative");
  if (division_ != 0) return divisions * division_;
  counts.add("adjusted.durations_without_divisions");
  return divisions;
}

// Returns the note's duration.
Fraction Part::advance_by(const NoteElements& elements, score::Counts& counts) {
  if (!elements.is_chord) chord_offset_ = cursor_.offset();
  if (elements.is_grace) return {};
  const Fraction counted = duration_of(elements.duration, counts);
  Fraction duration = counted;
  if (elements.tuplet) {
    const Fraction notated = elements.notated_duration().value_or(counted);
    const Fraction error = std::max(notated, counted) - std::min(notated, counted);
    if (error > 0 && error < division_ && error * 8 < notated) {
      duration = notated;
      counts.add("adjusted.tuplets_made_exact");
    }
  }
  if (!elements.is_chord) cursor_.advance(counted, duration);
  return duration;
}

void Part::read_note(const NoteElements& elements, std::int32_t index, score::Score& score) {
  const Fraction duration = advance_by(elements, score.counts);
  // The later notes of a chord need not name their voice.
  if (elements.voice || !elements.is_chord) chord_voice_ = text_of(elements.voice);
  if (elements.is_rest) return;
  if (elements.is_cue) {
    score.counts.add("left_out.cue_notes");
    return;
  }
  score::Pitch shift;
  if (!to_sounding_.empty() && elements.pitch) {
    auto found = to_sounding_.find(elements.staff ? integer_of(elements.staff) : 1);
    if (found == to_sounding_.end()) found = to_sounding_.find(0);
    if (found != to_sounding_.end()) shift = found->second;
  }
  score.add({.onset = score.end + chord_offset_,
             .duration = duration,
             .pitch = elements.written_pitch(score.counts) + shift,
             .to_written = score::Pitch() - shift,
             .voice = index,
             .layer = layer_of(chord_voice_.empty() ? "1" : chord_voice_),
             .starts_tie = elements.starts_tie,
             .ends_tie = elements.ends_tie,
             .is_grace = elements.is_grace,
             .is_percussion = !elements.pitch});
}

std::int32_t Part::layer_of(std::string_view voice) {
  score::check_limit(layers_.size(), score::max_voices, "voices");
  return layers_.try_emplace(voice, static_cast<std::int32_t>(layers_.size())).first->second;
}

std::vector<std::int32_t> Part::voice_ranks() const {
  // Voices are named by any text, but nearly always by a number.
  std::vector<std::pair<std::string_view, std::int32_t>> voices(layers_.begin(), layers_.end());
  std::ranges::stable_sort(voices, {}, [](const auto& voice) { return voice.first.size(); });
  std::vector<std::int32_t> ranks(voices.size());
  std::int32_t rank = 0;
  for (const auto& [name, layer] : voices) ranks[layer] = rank++;
  return ranks;
}

}  // namespace stretto::musicxml
