#pragma once

#include <cstdint>
#include <map>
#include <pugixml.hpp>
#include <string_view>
#include <vector>

#include "marks.hpp"
#include "reader/common/score/score.hpp"

namespace stretto::musicxml {

// The place in a measure, in quarter notes. A tuplet's <duration> is often rounded to whole
// divisions, so the file's own count is kept beside the true time, for <backup> and <forward>.
class Cursor {
 public:
  score::Fraction offset() const { return exact_; }
  score::Fraction furthest() const { return furthest_; }

  void advance(score::Fraction counted, score::Fraction exact);

  // False if that would be before the measure, where it stops.
  bool move(score::Fraction counted);

 private:
  score::Fraction counted_;
  score::Fraction exact_;
  score::Fraction furthest_;
  std::map<score::Fraction, score::Fraction> corrections_;
};

// One part, read a measure at a time. It borrows the document.
class Part {
 public:
  // Adds the notes at the score's end, with `voice` as this part's index and `layer` as an index
  // of its own. Returns the length of the measure.
  score::Fraction read_measure(pugi::xml_node measure, std::int32_t index, MeasureMarks& marks,
                               score::Score& score);

  // For each layer, its place among the part's voices.
  std::vector<std::int32_t> voice_ranks() const;

 private:
  struct NoteElements;

  void read_attributes(pugi::xml_node attributes, MeasureMarks& marks);
  void read_note(const NoteElements& elements, std::int32_t index, score::Score& score);
  score::Fraction advance_by(const NoteElements& elements, score::Counts& counts);
  score::Fraction duration_of(pugi::xml_node duration, score::Counts& counts) const;
  std::int32_t layer_of(std::string_view voice);

  score::Fraction division_;                          // in quarter notes; 0 until it is given
  std::map<std::int64_t, score::Pitch> to_sounding_;  // by staff, or 0 for all
  std::map<std::string_view, std::int32_t> layers_;

  Cursor cursor_;
  score::Fraction chord_offset_;
  std::string_view chord_voice_;
};

}  // namespace stretto::musicxml
