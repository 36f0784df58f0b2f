#include "fields.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "reader/common/score/text.hpp"

namespace stretto::abc {
namespace {

using score::in_quotes;
using score::take;

bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

// How many sharps a mode has beyond the major key on its tonic. Only three letters count.
std::optional<int> fifths_of_mode(std::string_view word) {
  static constexpr std::array<std::pair<std::string_view, int>, 10> modes{{{"maj", 0},
                                                                           {"ion", 0},
                                                                           {"m", -3},
                                                                           {"min", -3},
                                                                           {"aeo", -3},
                                                                           {"mix", -1},
                                                                           {"dor", -2},
                                                                           {"phr", -4},
                                                                           {"lyd", 1},
                                                                           {"loc", -5}}};
  std::string name(word.substr(0, 3));
  for (char& c : name) c = static_cast<char>(c | 0x20);
  for (const auto& [known, fifths] : modes) {
    if (known == name) return fifths;
  }
  return std::nullopt;
}

// F, C, G, D, A, E and B gain their sharps in that order.
int place_among_fifths(int step) { return (2 * step + 1) % 7; }

void set_signature(int fifths, Style& style) {
  for (int step = 0; step < 7; ++step) {
    style.key[step] = static_cast<std::int8_t>((fifths - place_among_fifths(step) + 27) / 7 - 3);
  }
}

bool read_clef(std::string_view word, Style& style) {
  const auto is_named = [&](std::string_view name) { return word.starts_with(name); };
  const bool is_clef = take(word, "clef=") ||
                       std::ranges::any_of(std::array{"treble", "alto", "tenor", "bass", "baritone",
                                                      "soprano", "mezzo", "perc", "none"},
                                           is_named);
  if (!is_clef) return false;
  const std::int64_t octaves = word.ends_with("+8") ? 1 : word.ends_with("-8") ? -1 : 0;
  style.clef_shift = score::interval_of(7 * octaves, 12 * octaves);
  style.is_percussion = is_named("perc");
  return true;
}

// What K: and V: share. False if the word is none of it.
bool read_property(std::string_view word, Style& style) {
  if (read_clef(word, style)) return true;
  const auto number = [&] {
    if (const auto value = score::integer_of(word))
      return std::clamp<std::int64_t>(*value, -999, 999);
    throw Error("a transposition of " + in_quotes(word) + " is not a whole number");
  };
  if (take(word, "transpose=") || take(word, "t=")) {
    style.transposition = score::interval_of_semitones(number());
  } else if (take(word, "octave=")) {
    style.octave_shift = score::interval_of_semitones(12 * number());
  } else {
    return word.find('=', 1) != std::string_view::npos && is_letter(word[0]);
  }
  return true;
}

// Leaves what follows the tonic and mode. A key with neither keeps its signature.
void read_tonic(std::string_view& text, Style& style) {
  if (take(text, "none")) return set_signature(0, style);
  if (take(text, "HP") || take(text, "Hp")) return set_signature(2, style);  // the Highland pipes
  std::string_view rest = text;
  const std::string_view first = take_word(rest);
  const std::optional<int> step = first.empty() ? std::nullopt : score::step_of(first[0]);
  if (Style ignored; !step || (first[0] >= 'a' && read_property(first, ignored))) return;
  text.remove_prefix(1);
  int fifths = place_among_fifths(*step) - 1;
  if (take(text, "#") || take(text, "♯")) {
    fifths += 7;
  } else if (take(text, "b") || take(text, "♭")) {
    fifths -= 7;
  }
  text = score::trimmed(text);
  const std::string_view mode(text.begin(), std::ranges::find_if_not(text, is_letter));
  const std::optional<int> shift = fifths_of_mode(mode);
  if (shift && !text.starts_with("middle=") && !text.starts_with("m=")) {
    fifths += *shift;
    text.remove_prefix(mode.size());
  }
  set_signature(fifths, style);
}

void read_key(std::string_view value, Style& style) {
  std::string_view text = value;
  read_tonic(text, style);
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    if (read_property(word, style)) continue;
    if (take(word, "exp")) set_signature(0, style);
    while (!word.empty()) {
      const std::optional<std::int8_t> alter = take_accidental(word);
      const std::optional<int> step = word.empty() ? std::nullopt : score::step_of(word[0]);
      if (!alter || !step) throw Error(in_quotes(value) + " is not a key");
      style.key[*step] = *alter;
      word.remove_prefix(1);
    }
  }
}

score::Meter meter_of(std::string_view value) {
  if (value.empty() || value == "none") return {};
  if (value == "C") return {4, 4};
  if (value == "C|") return {2, 2};
  score::Meter meter;
  for (std::string_view text = value; !text.empty(); text = score::trimmed(text)) {
    take(text, "+");
    take(text, "(");
    const std::optional<std::int64_t> beats = score::take_beats(text);
    take(text, ")");
    const bool has_slash = take(text, "/");
    text = score::trimmed(text);
    const std::optional<std::int64_t> unit = score::take_number(text);
    if (!beats || !has_slash || !unit) throw Error(in_quotes(value) + " is not a meter");
    meter = meter + score::meter_of(*beats, *unit);
  }
  return meter;
}

void read_instruction(std::string_view text, Style& style) {
  if (take_word(text) != "propagate-accidentals") return;
  const std::string_view reach = take_word(text);
  if (reach != "not" && reach != "octave" && reach != "pitch") {
    throw Error("propagate-accidentals takes not, octave or pitch");
  }
  style.propagation = reach == "not"      ? Propagation::none
                      : reach == "octave" ? Propagation::octave
                                          : Propagation::pitch;
}

}  // namespace

std::optional<Field> field_of(std::string_view line) {
  char name = 'I';
  if (!take(line, "%%")) {
    if (line.size() < 2 || line[1] != ':' || !(is_letter(line[0]) || line[0] == '+')) return {};
    name = line[0];
    line.remove_prefix(2);
    // A line of music may begin with a note and a repeat sign.
    const bool is_note = score::step_of(name) || name == 'z';
    if (is_note && (line.starts_with('|') || line.starts_with(':'))) return {};
  }
  std::size_t comment = line.find('%');
  while (comment != line.npos && comment > 0 && line[comment - 1] == '\\') {
    comment = line.find('%', comment + 1);
  }
  return Field{name, score::trimmed(line.substr(0, comment))};
}

void apply(Field field, Style& style) {
  std::string_view value = field.value;
  if (field.name == 'K') {
    read_key(value, style);
  } else if (field.name == 'M') {
    style.meter = meter_of(value);
  } else if (field.name == 'L') {
    style.unit = score::fraction_of(value).value_or(0) * 4;
    if (*style.unit <= 0) throw Error(in_quotes(value) + " is not a note length such as 1/8");
  } else if (field.name == 'U' && !value.empty()) {
    style.defined_symbols.set(value[0] & 0x7F);
  } else if (field.name == 'I') {
    read_instruction(value, style);
  } else if (field.name == 'V') {
    while (!value.empty()) read_property(take_word(value), style);
  }
}

score::Fraction default_unit(score::Meter meter) {
  return {1, !meter.is_free() && meter.bar_length() < 3 ? 4 : 2};
}

std::optional<std::int8_t> take_accidental(std::string_view& text) {
  if (take(text, "^")) return take(text, "^") ? 2 : 1;
  if (take(text, "_")) return take(text, "_") ? -2 : -1;
  if (take(text, "=")) return 0;
  return std::nullopt;
}

std::string_view take_word(std::string_view& text) {
  text = score::trimmed(text);
  std::size_t size = 0;
  for (bool is_quoted = false; size < text.size(); ++size) {
    if (text[size] == '"') is_quoted = !is_quoted;
    if (score::is_space(text[size]) && !is_quoted) break;
  }
  const std::string_view word = text.substr(0, size);
  text.remove_prefix(size);
  return word;
}

}  // namespace stretto::abc
