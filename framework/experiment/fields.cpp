#include "experiment/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "plugin/setup.hpp"

namespace stretto::host {
namespace {

[[noreturn]] void wrong_value(const Node& node, std::string_view what, std::string_view expected) {
  const std::string given = node.is_list()    ? "a list"
                            : node.is_table() ? "a table"
                                              : to_toml(node.value);
  throw UsageError(node.place, fmt::format("'{}' must be {}, not {}", what, expected, given));
}

}  // namespace

std::span<const Node> items_of(const Node* node) {
  if (node == nullptr) return {};
  return node->is_list() ? std::span<const Node>(node->items) : std::span(node, 1);
}

const std::string& string_of(const Node& node, std::string_view what) {
  if (!node.is(STRETTO_STRING)) wrong_value(node, what, "a string");
  return node.value.strings.front();
}

std::size_t choice_of(const Node& node, std::string_view what,
                      std::span<const std::string> choices) {
  const std::string& given = string_of(node, what);
  const auto found = std::ranges::find(choices, given);
  if (found == choices.end()) throw UsageError(node.place, unknown_name(what, given, choices));
  return static_cast<std::size_t>(found - choices.begin());
}

Fields::Fields(const Node& table, std::string title, const std::vector<std::string>& keys)
    : table_(&table), title_(std::move(title)) {
  if (!table.is_table()) wrong_value(table, title_, "a table");
  for (const Node& item : table.items) {
    if (std::ranges::find(keys, item.key) == keys.end()) {
      throw UsageError(item.key_place, "in " + title_ + ": " + unknown_name("key", item.key, keys));
    }
  }
}

const Node& Fields::require(std::string_view key) const {
  const Node* node = find(key);
  if (node == nullptr) throw UsageError(place(), fmt::format("{} needs '{}'", title_, key));
  return *node;
}

bool Fields::boolean(std::string_view key, bool fallback) const {
  const Node* node = find(key);
  if (node == nullptr) return fallback;
  if (!node->is(STRETTO_BOOLEAN)) wrong_value(*node, key, "true or false");
  return node->value.integers.front() != 0;
}

std::int64_t Fields::integer(std::string_view key, std::int64_t fallback, std::int64_t minimum,
                             std::int64_t maximum) const {
  const Node* node = find(key);
  if (node == nullptr) return fallback;
  if (!node->is(STRETTO_INTEGER) || node->value.integers.front() < minimum ||
      node->value.integers.front() > maximum) {
    wrong_value(*node, key, fmt::format("an integer from {} to {}", minimum, maximum));
  }
  return node->value.integers.front();
}

std::size_t Fields::count(std::string_view key, std::size_t fallback, std::size_t minimum,
                          std::size_t maximum) const {
  return static_cast<std::size_t>(integer(key, static_cast<std::int64_t>(fallback),
                                          static_cast<std::int64_t>(minimum),
                                          static_cast<std::int64_t>(maximum)));
}

double Fields::number(std::string_view key, double fallback) const {
  const Node* node = find(key);
  if (node == nullptr) return fallback;
  if (node->is(STRETTO_INTEGER)) return static_cast<double>(node->value.integers.front());
  if (!node->is(STRETTO_REAL) || !std::isfinite(node->value.reals.front())) {
    wrong_value(*node, key, "a number");
  }
  return node->value.reals.front();
}

std::string Fields::string(std::string_view key, std::string fallback) const {
  const Node* node = find(key);
  if (node == nullptr) return fallback;
  return string_of(*node, key);
}

std::vector<std::string> Fields::strings(std::string_view key) const {
  std::vector<std::string> strings;
  for (const Node& item : items_of(find(key))) strings.push_back(string_of(item, key));
  return strings;
}

std::size_t Fields::choice(std::string_view key, const std::vector<std::string>& choices) const {
  const Node* node = find(key);
  return node == nullptr ? 0 : choice_of(*node, key, choices);
}

}  // namespace stretto::host
