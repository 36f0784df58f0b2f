// The symbols in a line of music.
#include <algorithm>

#include "reader/common/score/text.hpp"
#include "tune.hpp"

namespace stretto::abc {
namespace {

using score::Fraction;
using score::in_quotes;
using score::take;
using score::take_number;

constexpr std::size_t max_chord_notes = 128;
constexpr std::size_t max_bar_rests = 4096;

bool is_one_of(char sign, std::string_view signs) { return signs.find(sign) != signs.npos; }
char first_of(std::string_view text) { return text.empty() ? '\0' : text.front(); }
bool starts_note(char sign) {
  return score::step_of(sign) || sign == '^' || sign == '_' || sign == '=';
}

std::string_view take_any_of(std::string_view& text, std::string_view signs) {
  const std::string_view taken = text.substr(0, text.find_first_not_of(signs));
  text.remove_prefix(taken.size());
  return taken;
}

// What lies between the first character and the closer.
std::string_view take_enclosed(std::string_view& text, char closer) {
  const std::size_t end = text.find(closer, 1);
  if (end == text.npos) throw Error(in_quotes(text) + " is not closed on its line");
  const std::string_view inside = text.substr(1, end - 1);
  text.remove_prefix(end + 1);
  return inside;
}

// Such as 3, 3/2, /4, / or //.
Fraction take_length(std::string_view& text) {
  const std::int64_t multiple = take_number(text).value_or(1);
  if (!take(text, "/")) return multiple;
  Fraction length(multiple, take_number(text).value_or(2));
  while (take(text, "/")) length = length / take_number(text).value_or(2);
  return length;
}

WrittenNote take_note(std::string_view& text) {
  const std::string_view whole = text;
  WrittenNote note;
  note.accidental = take_accidental(text);
  const std::optional<int> step = score::step_of(first_of(text));
  if (!step) throw Error("the accidental in " + in_quotes(whole) + " has no note");
  note.step = *step;
  note.octave = text.front() >= 'a' ? 5 : 4;
  for (text.remove_prefix(1); first_of(text) == ',' || first_of(text) == '\'';
       text.remove_prefix(1)) {
    note.octave += text.front() == ',' ? -1 : 1;
  }
  note.length = take_length(text);
  note.starts_tie = take(text, "-");
  return note;
}

// Before version 2, +CEG+ was a chord; in 2.0, +trill+ and +ff+ were decorations.
bool starts_old_chord(std::string_view text) {
  if (!take(text, "+")) return false;
  const std::string_view inside = take_any_of(text, "ABCDEFGabcdefg^_=,'/0123456789- ");
  return text.starts_with('+') && inside.find_first_of("ABCDEFGabcdeg") != inside.npos;
}

}  // namespace

void Tune::read_music(std::string_view line) {
  while (!line.empty() && line.front() != '%') read_symbol(line);
}

void Tune::read_symbol(std::string_view& line) {
  const char sign = line.front();
  if (starts_note(sign)) {
    const WrittenNote note = take_note(line);
    play({&note, 1}, note.length);
  } else if (sign == '|' || sign == ':' || line.starts_with("[|")) {
    read_barline(line);
  } else if (take(line, "z") || take(line, "x")) {
    play({}, take_length(line));
  } else if (take(line, "Z") || take(line, "X")) {
    read_bar_rests(line);
  } else if (sign == '[') {
    read_bracket(line);
  } else if (starts_old_chord(line)) {
    read_chord(line, '+');
  } else if (sign == '{') {
    read_grace_notes(line);
  } else if (sign == '(' && score::is_digit(first_of(line.substr(1)))) {
    read_tuplet(line);
  } else if (take(line, "-")) {
    voice().tie();
  } else if (sign == '>' || sign == '<') {
    const std::size_t dots = take_any_of(line, {&sign, 1}).size();
    score::check_limit(dots, 8, "signs in a broken rhythm");
    const Fraction shorter(1, std::int64_t{1} << dots);
    voice().break_rhythm(sign == '<' ? shorter : 2 - shorter);
  } else if (take(line, "&")) {
    voice().overlay();
  } else if (take(line, "y")) {
    take_length(line);  // a spacer's width
  } else if (!read_ornament(line)) {
    throw Error(in_quotes(line) + " is not music");
  }
}

void Tune::play(std::span<const WrittenNote> notes, Fraction length) {
  if (!leader_) leader_ = current_;
  follows_part_label_ = false;
  voice().play(notes, length);
}

// Anything that may stand between notes without changing them. False if there is none.
bool Tune::read_ornament(std::string_view& line) {
  const char sign = line.front();
  if (sign == '"') {
    take_enclosed(line, '"');
    return true;
  }
  // A lone ! is an old line break.
  const bool is_named =
      sign == '+' ||
      (sign == '!' &&
       line.substr(std::min(line.size(), line.find_first_of("!|[: ", 1))).starts_with('!'));
  if (is_named) {
    const std::string_view name = take_enclosed(line, sign);
    decorate(name, line);
    return true;
  }
  const bool is_shorthand = (sign >= 'H' && sign <= 'W') ||
                            (sign >= 'h' && sign <= 'w' && voice().style.defined_symbols[sign]);
  if (!is_shorthand && !is_one_of(sign, " \t().~uv\\`$!#*;?@")) return false;
  line.remove_prefix(1);
  if ((sign == 'S' || sign == 'O') && !voice().style.defined_symbols[sign]) {
    decorate(sign == 'S' ? "segno" : "coda", line);
  }
  return true;
}

void Tune::decorate(std::string_view name, std::string_view rest) {
  if (name.ends_with("phrase")) voice().end_phrase_after_next_note();
  take_any_of(rest, " \ty");
  if (leads()) form_.decoration(voice().time(), name, is_one_of(first_of(rest), "|:"));
}

void Tune::read_bracket(std::string_view& line) {
  if (score::is_digit(first_of(line.substr(1)))) {
    line.remove_prefix(1);
    read_ending(line);
  } else if (line.size() > 2 && line[2] == ':') {
    const std::string_view inside = take_enclosed(line, ']');
    const std::optional<Field> field = field_of(inside);
    if (!field) throw Error(in_quotes(inside) + " is not a field");
    read_body_field(*field);
  } else {
    read_chord(line, ']');
  }
}

// A chord is as long as its first note.
void Tune::read_chord(std::string_view& line, char closer) {
  const std::string_view whole = line;
  std::optional<Fraction> length;
  chord_.clear();
  for (line.remove_prefix(1); !take(line, {&closer, 1});) {
    if (starts_note(first_of(line))) {
      score::check_limit(chord_.size() + 1, max_chord_notes, "notes in a chord");
      chord_.push_back(take_note(line));
      length = length.value_or(chord_.back().length);
    } else if (take(line, "z") || take(line, "x")) {
      length = length.value_or(take_length(line));
    } else if (!chord_.empty() && take(line, "-")) {
      chord_.back().starts_tie = true;
    } else if (line.starts_with('+') && line.find('+', 1) == line.npos) {
      // Left over where old chords were converted to brackets.
      score_.counts.add("adjusted.chords_closed_by_plus");
      closer = '+';
    } else if (line.empty() || !read_ornament(line)) {
      throw Error("the chord " + in_quotes(whole) + " is not closed");
    }
  }
  if (length) play(chord_, *length * take_length(line));
}

void Tune::read_grace_notes(std::string_view& line) {
  std::string_view notes = take_enclosed(line, '}');
  while (!notes.empty()) {
    if (starts_note(notes.front())) {
      voice().play_grace_note(take_note(notes));
    } else if (take_any_of(notes, "/<>[]0123456789").empty() && !read_ornament(notes)) {
      throw Error(in_quotes(notes) + " is not a grace note");
    }
  }
}

void Tune::read_bar_rests(std::string_view& line) {
  const std::int64_t bars = take_number(line).value_or(1);
  score::check_limit(static_cast<std::size_t>(bars), max_bar_rests, "bars in one rest");
  const Style& style = voice().style;
  if (style.meter.is_free()) throw Error("a rest of whole bars needs a meter");
  const Fraction length = style.meter.bar_length() / *style.unit;
  if (!leads()) return play({}, length * bars);
  for (std::int64_t bar = 0; bar < bars; ++bar) {
    if (bar > 0) form_.barline(voice().time(), "|");
    play({}, length);
  }
}

void Tune::read_barline(std::string_view& line) {
  const char* start = line.data();
  do {
    if (!take(line, "[|")) line.remove_prefix(1);
  } while (is_one_of(first_of(line), "|:]") || line.starts_with("[|"));
  const std::string_view sign(start, line.data());
  voice().start_bar();
  // A lone colon is a dotted barline.
  if (leads()) form_.barline(voice().time(), sign == ":" ? "|" : sign);
  if (score::is_digit(first_of(line))) read_ending(line);
}

void Tune::read_ending(std::string_view& line) {
  const std::string_view passes = take_any_of(line, "0123456789,-");
  if (leads()) form_.ending(voice().time(), passes);
}

void Tune::read_tuplet(std::string_view& line) {
  line.remove_prefix(1);
  const std::int64_t p = take_number(line).value_or(0);
  const std::optional<std::int64_t> q = take(line, ":") ? take_number(line) : std::nullopt;
  const std::optional<std::int64_t> r = take(line, ":") ? take_number(line) : std::nullopt;
  voice().start_tuplet(p, q, r);
}

}  // namespace stretto::abc
