#include "experiment/override.hpp"

namespace stretto::host {
namespace {

Node* pick_item(Node& list, std::string_view part) {
  for (std::size_t i = 0; i < list.items.size(); ++i) {
    const Node* name = list.items[i].find("name");
    if (part == std::to_string(i) || (name != nullptr && name->value == std::string(part))) {
      return &list.items[i];
    }
  }
  return nullptr;
}

}  // namespace

void set_key(Node& root, std::string_view key, const Node& value) {
  const std::size_t dot = key.find('.');
  const std::string_view part = key.substr(0, dot);
  Node* item = nullptr;
  if (root.is_list()) {
    item = pick_item(root, part);
    if (item == nullptr) {
      if (part.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") != std::string_view::npos) {
        throw UsageError(value.place, "no table there has name = \"" + std::string(part) +
                                          "\"; give it that, or use its position from 0");
      }
      for (Node& each : root.items) set_key(each, key, value);
      return;
    }
  } else {
    if (root.is(STRETTO_STRING)) {  // a plugin's bare name, which now gains a parameter
      const Node name = root;
      root.type = Node::Type::table;
      root.put("plugin", name);
    }
    if (!root.is_table() || part.empty()) {
      throw UsageError(value.place, "the key does not lead to a setting");
    }
    item = root.find(part);
    if (item == nullptr) item = &root.put(part, Node{.place = value.place});
  }
  if (dot != std::string_view::npos) {
    set_key(*item, key.substr(dot + 1), value);
  } else if (root.is_list()) {
    *item = value;
  } else {
    root.put(part, value);
  }
}

void apply_override(Node& root, std::string_view assignment) {
  const std::string option = "--set " + std::string(assignment);
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) throw UsageError(Place{option}, "write it as KEY=VALUE");
  set_key(root, assignment.substr(0, equals),
          parse_option_value(assignment.substr(equals + 1), option));
}

}  // namespace stretto::host
