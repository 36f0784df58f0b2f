#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "fields.hpp"
#include "form.hpp"
#include "voice.hpp"

namespace stretto::abc {

// One tune, read a line at a time. It borrows the file's text.
class Tune {
 public:
  explicit Tune(const Style& file_style);
  Tune(const Tune&) = delete;
  Tune& operator=(const Tune&) = delete;

  // Any trimmed line that is not blank.
  void read_line(std::string_view line);

  Table finish(const score::Policy& policy, std::int64_t ticks_per_quarter);

 private:
  void read_header_field(Field field);
  void read_body_field(Field field);
  void select_voice(std::string_view value);
  Voice& voice() { return voices_[current_]; }

  // The first voice to play gives the bars for all.
  bool leads() const { return !leader_ || leader_ == current_; }

  // Each takes its symbol from the front of the line. They are in music.cpp.
  void read_music(std::string_view line);
  void read_symbol(std::string_view& line);
  void read_bracket(std::string_view& line);
  void read_chord(std::string_view& line, char closer);
  void read_grace_notes(std::string_view& line);
  void read_bar_rests(std::string_view& line);
  void read_barline(std::string_view& line);
  void read_ending(std::string_view& line);
  void read_tuplet(std::string_view& line);
  bool read_ornament(std::string_view& line);
  void decorate(std::string_view name, std::string_view rest);
  void play(std::span<const WrittenNote> notes, score::Fraction length);

  score::Score score_;
  Form form_{score_};
  Style style_;
  std::string_view title_;
  std::string_view part_order_;
  std::vector<std::string_view> header_voices_;
  bool is_in_history_ = false;  // before version 2, H: ran on until the next field

  std::vector<Voice> voices_;  // none until K: ends the header
  std::map<std::string_view, std::size_t> voice_numbers_;
  std::size_t current_ = 0;
  std::optional<std::size_t> leader_;
  bool has_selected_voice_ = false;
  bool follows_part_label_ = false;
  score::Fraction part_start_;
  std::vector<WrittenNote> chord_;
};

}  // namespace stretto::abc
