// The choices that all readers share, and their record of what those cost.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <stretto/plugin.hpp>
#include <stretto/table.hpp>
#include <string_view>
#include <utility>
#include <vector>

namespace stretto::score {

struct Policy {
  bool join_ties = true;
  bool keep_grace_notes = false;
  bool keep_percussion = false;
  bool written_pitch = false;
  bool expand_repeats = false;
};

// The parameters ties, grace_notes, percussion, pitch and repeats.
std::vector<Parameter> policy_parameters();

// Just the named ones, for a format that knows nothing of the rest.
std::vector<Parameter> policy_parameters(std::initializer_list<std::string_view> names);

// Parameters that the reader does not declare keep their defaults.
Policy policy_of(const Context& context);

// Counts for the properties left_out.WHAT and adjusted.WHAT. Keys must outlive it, as literals do.
class Counts {
 public:
  // For example: counts.add("left_out.cue_notes"). Adding 0 does nothing.
  void add(std::string_view key, std::int64_t count = 1);
  void write_to(Table& table) const;

 private:
  std::vector<std::pair<std::string_view, std::int64_t>> counts_;
};

}  // namespace stretto::score
