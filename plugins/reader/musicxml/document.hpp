// The XML of a score, and the values in it.
#pragma once

#include <cstdint>
#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "reader/common/score/fraction.hpp"

namespace stretto::musicxml {

class Document {
 public:
  // From plain or compressed MusicXML. Throws if it is not well-formed, or is past a limit.
  explicit Document(std::string_view content);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  pugi::xml_node root() const { return tree_.document_element(); }

 private:
  std::string text_;
  pugi::xml_document tree_;  // points into the text
};

inline std::string_view name_of(pugi::xml_node element) { return element.name(); }
std::string_view text_of(pugi::xml_node element);

inline std::string_view attribute_of(pugi::xml_node element, const char* name) {
  return element.attribute(name).value();
}

// Each is 0 for a missing element, and throws for one that holds anything else.
std::int64_t integer_of(pugi::xml_node element);
score::Fraction decimal_of(pugi::xml_node element);

}  // namespace stretto::musicxml
