// The XML of a score, and the values in it.
#pragma once

#include <cstdint>
#include <pugixml.hpp>
#include <string_view>

#include "reader/common/score/fraction.hpp"

namespace stretto::musicxml {

// From plain or compressed MusicXML. Throws if it is not well-formed, or is past a limit.
pugi::xml_document document_of(std::string_view content);

inline std::string_view name_of(pugi::xml_node element) { return element.name(); }
std::string_view text_of(pugi::xml_node element);

inline std::string_view attribute_of(pugi::xml_node element, const char* name) {
  return element.attribute(name).value();
}

// Each is 0 for a missing element, and throws for one that holds anything else.
std::int64_t integer_of(pugi::xml_node element);
score::Fraction decimal_of(pugi::xml_node element);

}  // namespace stretto::musicxml
