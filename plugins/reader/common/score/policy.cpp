#include "reader/common/score/policy.hpp"

#include <algorithm>
#include <string>

namespace stretto::score {
namespace {

Parameter either(const char* name, const char* usual, const char* other, const char* help) {
  return {name, usual, help, 0, 0, {usual, other}};
}

}  // namespace

std::vector<Parameter> policy_parameters() {
  return {either("ties", "join", "split", "Whether tied notes become one note"),
          either("grace_notes", "omit", "keep", "Whether to keep grace notes, with no duration"),
          either("percussion", "omit", "keep", "Whether to keep unpitched notes"),
          either("pitch", "sounding", "written", "The pitch of transposing instruments"),
          either("repeats", "written", "expand", "Whether to play out repeats, endings and jumps")};
}

std::vector<Parameter> policy_parameters(std::initializer_list<std::string_view> names) {
  std::vector<Parameter> parameters = policy_parameters();
  std::erase_if(parameters, [&](const Parameter& parameter) {
    return std::ranges::find(names, parameter.name) == names.end();
  });
  return parameters;
}

Policy policy_of(const Context& context) {
  const auto is = [&](const char* name, const char* choice) {
    return std::ranges::find(context.settings, Setting{name, choice}) != context.settings.end();
  };
  return {.join_ties = !is("ties", "split"),
          .keep_grace_notes = is("grace_notes", "keep"),
          .keep_percussion = is("percussion", "keep"),
          .written_pitch = is("pitch", "written"),
          .expand_repeats = is("repeats", "expand")};
}

void Counts::add(std::string_view key, std::int64_t count) {
  if (count == 0) return;
  for (auto& [known, total] : counts_) {
    if (known != key) continue;
    total += count;
    return;
  }
  counts_.emplace_back(key, count);
}

void Counts::write_to(Table& table) const {
  for (const auto& [key, total] : counts_) table.set_property(key, std::to_string(total));
}

}  // namespace stretto::score
