// Typed reading of one table of an experiment. Every mistake throws UsageError with its place.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "experiment/node.hpp"

namespace stretto::host {

// A list's items, or a lone value as a list of one. Null gives none.
std::span<const Node> items_of(const Node* node);

// `what` names the value in the message.
const std::string& string_of(const Node& node, std::string_view what);

// The index of the node's string among the choices.
std::size_t choice_of(const Node& node, std::string_view what,
                      std::span<const std::string> choices);

// It borrows the node.
class Fields {
 public:
  // Checks that the node is a table with none but these keys. `title` is such as "[classify]".
  Fields(const Node& table, std::string title, const std::vector<std::string>& keys);

  const Place& place() const { return table_->place; }

  // Null if the key is absent.
  const Node* find(std::string_view key) const { return table_->find(key); }
  const Node& require(std::string_view key) const;

  bool boolean(std::string_view key, bool fallback) const;
  std::int64_t integer(std::string_view key, std::int64_t fallback, std::int64_t minimum,
                       std::int64_t maximum) const;
  std::size_t count(std::string_view key, std::size_t fallback, std::size_t minimum,
                    std::size_t maximum) const;
  double number(std::string_view key, double fallback) const;
  std::string string(std::string_view key, std::string fallback = {}) const;
  std::vector<std::string> strings(std::string_view key) const;

  // The index of the key's string among the choices. The first is the default.
  std::size_t choice(std::string_view key, const std::vector<std::string>& choices) const;

 private:
  const Node* table_;
  std::string title_;
};

}  // namespace stretto::host
