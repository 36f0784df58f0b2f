#pragma once

#include <optional>
#include <span>
#include <stretto/distances.hpp>
#include <string>

#include "report/figures/canvas.hpp"

namespace stretto::host::figures {

struct Dendrogram {
  std::span<const Merge> merges;        // at least one
  std::span<const std::string> names;   // for each piece
  std::span<const std::string> labels;  // for each piece, written after its name; or none
  const Colouring& colouring;
  std::optional<double> cut_height;
};

// Every leaf has a line of its own. A long tree continues from one column into the next.
Figure dendrogram_figure(const Dendrogram& tree);

}  // namespace stretto::host::figures
