#include "compressor/edit/parameters.hpp"

#include <string>

namespace stretto::edit {
namespace {

struct NamedGroup {
  std::string name;
  Group group;
  std::string help;
  std::vector<double> defaults;
};

// The defaults are what `stretto fit configs/edit-training.toml` prints.
const std::vector<NamedGroup>& named_groups() {
  static const std::string by_stress = "off the beat, on it, on a downbeat; unmetered short, long";
  // clang-format off
  static const std::vector<NamedGroup> groups{
      {"pitch_steps", pitch_steps, "an interval of 0, 1, 2... semitones",
       {}},
      {"pitch_heights", pitch_heights, "a pitch 0, 2, 4... semitones from the melody's median",
       {}},
      {"length_steps", length_steps, "a note 0, 1, 2... quarter doublings longer or shorter than the last",
       {}},
      {"length_levels", length_levels, "a note of 1/4 to 4 times the melody's mean length",
       {}},
      {"beat_steps", beat_steps, "a note 0, 1, 2... metric levels from the last",
       {}},
      {"beat_levels", beat_levels, "a note at each metric level, from the downbeat",
       {}},
      {"phrase_steps", phrase_steps, "moving on 0, 1, 2... of a phrase's eight places",
       {}},
      {"pitch_keeps", pitch_keeps, "a copy that keeps its pitch: " + by_stress,
       {}},
      {"pitch_changes", pitch_changes, "a copy that is 1, 2, 3... semitones off",
       {}},
      {"length_changes", length_changes, "a copy whose length is 0, 1, 2... half doublings off",
       {}},
      {"beat_changes", beat_changes, "a copy that is 0, 1, 2 or more metric levels off",
       {}},
      {"phrase_changes", phrase_changes, "a copy that is 0, 1, 2... places off in its phrase",
       {}},
      {"added_steps", added_steps, "an added note that repeats a pitch, steps or leaps",
       {}},
      {"added_lengths", added_lengths, "an added note's length, from short to long",
       {}},
      {"adds", adds, "adding a note before one that is " + by_stress,
       {}},
      {"drops", drops, "dropping a note that is " + by_stress,
       {}},
      {"leaves", leaves, "leaving the first melody at its start, at a phrase, elsewhere, at its end",
       {}},
      {"entries", entries, "entering the first melody at its start, at a phrase, elsewhere",
       {}},
      {"ends", ends, "starting away from the first melody; adding a note after its end",
       {}},
      {"shifts", shifts, "setting the two melodies' medians 0, 2, 4, 6 semitones apart",
       {}}};
  // clang-format on
  return groups;
}

}  // namespace

std::vector<Parameter> weight_parameters() {
  std::vector<Parameter> parameters;
  for (const NamedGroup& named : named_groups()) {
    parameters.push_back(
        {named.name, named.defaults, "Bits for " + named.help + ".", -weight_limit, weight_limit});
  }
  return parameters;
}

Weights weights_of(const Context& context) {
  Weights weights{};
  for (const NamedGroup& named : named_groups()) {
    const std::vector<double>& given = context.value(named.name).reals;
    if (std::ssize(given) != named.group.size) {
      throw Error("'" + named.name + "' takes " + std::to_string(named.group.size) +
                  " numbers, not " + std::to_string(given.size()))
          .in(named.name);
    }
    std::ranges::copy(given, weights.begin() + named.group.start);
  }
  return weights;
}

std::vector<Setting> settings_of(const Weights& weights) {
  std::vector<Setting> settings;
  for (const NamedGroup& named : named_groups()) {
    settings.push_back({named.name, std::vector<double>(weights.begin() + named.group.start,
                                                        weights.begin() + named.group.end())});
  }
  return settings;
}

}  // namespace stretto::edit
