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

  std::vector<std::vector<ClassIndex>> classes_in_group;  // by the group's first piece

  // The classes of the pieces that are held out with this one, itself included.
  std::span<const ClassIndex> held_out(std::size_t piece) const {
    return classes_in_group[group[piece]];
  }

  // Empty for no_class.
  std::string name(ClassIndex index) const { return index == no_class ? "" : names[index]; }
};

Classes classes_of(const Corpus& corpus);

}  // namespace stretto::host
