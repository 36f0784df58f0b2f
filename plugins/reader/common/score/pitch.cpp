#include "reader/common/score/pitch.hpp"

#include <algorithm>
#include <array>
#include <stretto/error.hpp>
#include <utility>

#include "reader/common/score/text.hpp"

namespace stretto::score {

Pitch spelled_pitch(int step, std::int64_t alter, std::int64_t octave) {
  static constexpr std::array semitones{0, 2, 4, 5, 7, 9, 11};
  if (octave < -2 || octave > 12) throw Error("a note is outside octaves -2 to 12");
  if (alter < -12 || alter > 12) throw Error("a note is altered by more than an octave");
  return {static_cast<std::int32_t>(7 * octave + step - 5),
          static_cast<std::int32_t>(12 * (octave + 1) + semitones[step] + alter)};
}

Pitch interval_of(std::int64_t steps, std::int64_t semitones) {
  if (steps < -70 || steps > 70 || semitones < -120 || semitones > 120) {
    throw Error("a transposition is over ten octaves");
  }
  return {static_cast<std::int32_t>(steps), static_cast<std::int32_t>(semitones)};
}

Pitch interval_of_semitones(std::int64_t semitones) {
  static constexpr std::array steps{0, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6, 6};
  const std::int64_t rest = semitones % 12;
  return interval_of(semitones / 12 * 7 + (rest < 0 ? -steps[-rest] : steps[rest]), semitones);
}

std::optional<Pitch> pitch_of_name(std::string_view name) {
  static constexpr std::array<std::pair<std::string_view, int>, 15> accidentals{{{"N", 0},
                                                                                 {"S", 1},
                                                                                 {"F", -1},
                                                                                 {"n", 0},
                                                                                 {"s", 1},
                                                                                 {"f", -1},
                                                                                 {"#", 1},
                                                                                 {"b", -1},
                                                                                 {"-", -1},
                                                                                 {"x", 2},
                                                                                 {"♮", 0},
                                                                                 {"♯", 1},
                                                                                 {"♭", -1},
                                                                                 {"𝄪", 2},
                                                                                 {"𝄫", -2}}};
  const std::optional<int> step = name.empty() ? std::nullopt : step_of(name.front());
  if (!step) return std::nullopt;
  name.remove_prefix(1);
  std::int64_t alter = 0;
  while (!name.empty() && !is_digit(name.front())) {
    const auto* sign = std::ranges::find_if(
        accidentals, [&](const auto& entry) { return take(name, entry.first); });
    if (sign == accidentals.end()) return std::nullopt;
    alter += sign->second;
  }
  const std::optional<std::int64_t> octave = integer_of(name);
  if (!octave) return std::nullopt;
  return spelled_pitch(*step, alter, *octave);
}

}  // namespace stretto::score
