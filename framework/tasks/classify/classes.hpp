#pragma once

#include <string>
#include <vector>

#include "corpus/corpus.hpp"

namespace stretto::host {

// A class by number, or no_class.
using ClassIndex = std::uint32_t;
inline constexpr ClassIndex no_class = UINT32_MAX;

// A corpus's labels and groups as numbers.
struct Classes {
  std::vector<std::string> names;  // in natural order
  std::vector<std::size_t> sizes;
  std::vector<ClassIndex> of_piece;     // queries have none
  std::vector<std::uint32_t> group;     // for each piece, the first piece of its group
  std::vector<std::uint32_t> labelled;  // pieces

  // Empty for no_class.
  std::string name(ClassIndex index) const { return index == no_class ? "" : names[index]; }
};

Classes classes_of(const Corpus& corpus);

}  // namespace stretto::host
