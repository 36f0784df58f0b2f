#include "marks.hpp"

#include <algorithm>

#include "document.hpp"
#include "reader/common/score/repeats.hpp"
#include "reader/common/score/text.hpp"

namespace stretto::musicxml {

MeasureMarks::MeasureMarks(score::Score& score, std::string_view number) : score_(score) {
  score.barline_at(score.end).number = score::take_number(number);
  opening_ = score.barlines.size() - 1;
}

void MeasureMarks::read_time(pugi::xml_node time) {
  if (has_meter_) return;
  has_meter_ = score_.declares_meter = true;
  score::Meter meter;
  for (const pugi::xml_node upper : time.children("beats")) {
    std::string_view text = text_of(upper);
    const std::optional<std::int64_t> beats = score::take_beats(text);
    if (!beats || !text.empty()) {
      throw Error(score::in_quotes(text_of(upper)) + " is no valid number for <beats>");
    }
    meter = meter + score::meter_of(*beats, integer_of(upper.next_sibling()));
  }
  opening().meter = meter;
}

void MeasureMarks::read_barline(pugi::xml_node barline, score::Fraction offset) {
  const std::string_view location = attribute_of(barline, "location");
  const pugi::xml_node repeat = barline.child("repeat");
  if (location == "middle" && !repeat) return;
  score::Barline& here = location == "middle" ? score_.barline_at(score_.end + offset)
                         : location == "left" ? opening()
                                              : closing_;
  const std::string_view style = text_of(barline.child("bar-style"));
  here.is_double |= style.find('-') != std::string_view::npos;  // such as light-heavy

  const std::string_view direction = attribute_of(repeat, "direction");
  if (direction == "forward") {
    // With no location, one that comes before any note can only mean the left barline.
    (location.empty() && offset == 0 ? opening() : here).opens_repeat = true;
  } else if (direction == "backward") {
    here.plays = std::max(1, repeat.attribute("times").as_int(2));
  }
  if (const pugi::xml_node ending = barline.child("ending")) {
    if (attribute_of(ending, "type") == "start") {
      opening().ending = score::ending_of(attribute_of(ending, "number"));
    } else {
      stops_ending_ = true;
    }
  }
}

void MeasureMarks::read_sound(pugi::xml_node sound) {
  const auto has = [&](const char* name) { return !sound.attribute(name).empty(); };
  opening().segno |= has("segno");
  opening().coda |= has("coda");
  opening().opens_repeat |= attribute_of(sound, "forward-repeat") == "yes";
  closing_.da_capo |= attribute_of(sound, "dacapo") == "yes";
  closing_.dal_segno |= has("dalsegno");
  closing_.to_coda |= has("tocoda");
  closing_.fine |= has("fine");
}

void MeasureMarks::close(score::Fraction length) {
  closing_.meter = opening().meter;
  closing_.ending = stops_ending_ || closing_.plays > 0 ? 0 : opening().ending;
  if (length == 0 && !closing_.meter.is_free()) length = closing_.meter.bar_length();
  if (length == 0) return;
  score_.end += length;
  closing_.onset = score_.end;
  score_.barline_at(score_.end) = closing_;
}

}  // namespace stretto::musicxml
