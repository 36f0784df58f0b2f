#include "token.hpp"

#include <algorithm>

#include "reader/common/score/text.hpp"

namespace stretto::kern {
namespace {

using score::Fraction;
using score::in_quotes;
using score::take;
using score::take_number;

// A duration is written as its reciprocal in whole notes: 4, 3%2, or 0, 00 and 000 for the breve,
// long and maxima.
struct Reciprocal {
  std::int64_t parts = 1;
  std::int64_t wholes = 1;
};

Reciprocal take_reciprocal(std::string_view& text) {
  const std::size_t size = text.size();
  const std::int64_t parts = take_number(text).value_or(0);
  if (parts == 0) return {1, std::int64_t{1} << (size - text.size())};
  const std::int64_t wholes = take(text, "%") ? take_number(text).value_or(0) : 1;
  if (wholes == 0) throw Error("'%' in a duration needs a number above 0 after it");
  return {parts, wholes};
}

void mark_note(Event& event, char sign) {
  score::Note& note = event.note;
  switch (sign) {
    case '[':
      note.starts_tie = true;
      break;
    case ']':
      note.ends_tie = true;
      break;
    case '_':
      note.starts_tie = note.ends_tie = true;
      break;
    case '{':
      note.starts_phrase = true;
      break;
    case 'q':
    case 'Q':
      note.is_grace = true;
      break;
    case 'R':
      note.is_percussion = true;
      break;
    case 'r':
      event.is_rest = true;
      break;
    default:
      break;  // beams, stems, slurs, ornaments, and signs that the file defines
  }
}

}  // namespace

Event event_of(std::string_view text) {
  Event event;
  char letter = 0;
  std::int64_t letters = 0;
  std::int64_t alter = 0;
  int dots = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const char sign = rest.front();
    if (score::is_digit(sign)) {
      if (event.duration) throw Error(in_quotes(text) + " has two durations");
      const Reciprocal value = take_reciprocal(rest);
      event.duration = Fraction(4 * value.wholes, value.parts);
      continue;
    }
    rest.remove_prefix(1);
    if (score::step_of(sign)) {
      if (letters++ > 0 && sign != letter) throw Error(in_quotes(text) + " has two pitches");
      letter = sign;
    } else if (sign == '#' || sign == '-') {
      alter += sign == '#' ? 1 : -1;
    } else if (sign == '.') {
      ++dots;
    } else if (sign == '\xE2') {
      // The first byte of Unicode's accidentals and dashes, which would be misread as naturals.
      throw Error(in_quotes(text) + " has a sign that is not ASCII; accidentals are #, - and n");
    } else {
      mark_note(event, sign);
    }
  }
  if (event.duration) event.duration = score::dotted(*event.duration, dots);
  event.has_pitch = !event.is_rest && (letters > 0 || event.note.is_percussion);
  if (!event.has_pitch) return event;
  const std::int64_t octave = letter >= 'a' ? 3 + letters : 4 - letters;
  event.note.pitch = score::spelled_pitch(score::step_of(letter).value_or(0), alter, octave);
  return event;
}

void mark_barline(score::Barline& barline, std::string_view token) {
  take(token, "=");
  const bool is_final = take(token, "=");
  if (const auto number = take_number(token)) barline.number = number;
  const std::size_t first_stroke = token.find_first_of("|!");
  const std::size_t last_stroke = token.find_last_of("|!");
  barline.is_double |= is_final || first_stroke != last_stroke;
  if (token.find(':') < first_stroke) barline.plays = 2;
  barline.opens_repeat |= last_stroke != std::string_view::npos &&
                          token.find(':', last_stroke) != std::string_view::npos;
}

std::optional<score::Meter> meter_of(std::string_view text) {
  if (text == "X" || text == "?") return score::Meter{};
  const std::optional<std::int64_t> beats = score::take_beats(text);
  if (!beats || !take(text, "/") || text.empty() || !score::is_digit(text[0])) return std::nullopt;
  const Reciprocal unit = take_reciprocal(text);
  return score::meter_of(*beats * std::min<std::int64_t>(unit.wholes, 1 << 20), unit.parts);
}

score::Pitch transposition_of(std::string_view text) {
  const auto steps = take(text, "d") ? score::take_integer(text) : std::nullopt;
  const auto semitones = take(text, "c") ? score::take_integer(text) : std::nullopt;
  if (!steps || !semitones) throw Error("a transposition is written like *ITrd1c2");
  return score::interval_of(*steps, *semitones);
}

}  // namespace stretto::kern
