// Text on its way across the ABI.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "abi/base.h"

namespace stretto {

inline std::string_view from_abi(stretto_text text) { return {text.data, text.size}; }
inline stretto_text to_abi(std::string_view text) { return {text.data(), text.size()}; }

inline std::vector<std::string> from_abi(stretto_texts texts) {
  std::vector<std::string> strings;
  for (const stretto_text text : std::span(texts.items, texts.count)) {
    strings.emplace_back(from_abi(text));
  }
  return strings;
}

// Holds the array behind a stretto_texts. It borrows the strings.
class TextsView {
 public:
  stretto_texts operator()(std::span<const std::string> strings) {
    items_.clear();
    for (const std::string& text : strings) items_.push_back(to_abi(text));
    return {items_.data(), items_.size()};
  }

 private:
  std::vector<stretto_text> items_;
};

}  // namespace stretto
