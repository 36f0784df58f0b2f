// What a measure's elements say about its barlines.
#pragma once

#include <optional>
#include <pugixml.hpp>

#include "reader/common/score/score.hpp"

namespace stretto::musicxml {

// Gathered from every part, since the length of a measure is known only after the last.
class MeasureMarks {
 public:
  // Opens the measure at the score's end.
  MeasureMarks(score::Score& score, std::string_view number);

  void read_time(pugi::xml_node time);
  void read_barline(pugi::xml_node barline, score::Fraction offset);
  void read_sound(pugi::xml_node sound);

  // Moves the score's end on. A measure with nothing in it is a whole bar's rest.
  void close(score::Fraction length);

 private:
  score::Barline& opening() { return score_.barlines[opening_]; }

  score::Score& score_;
  std::size_t opening_ = 0;
  score::Barline closing_;
  bool has_meter_ = false;
  bool stops_ending_ = false;
};

}  // namespace stretto::musicxml
