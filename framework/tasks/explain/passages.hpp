// Turns the cost of each note into passages that a musician can look up.
#pragma once

#include <cstddef>
#include <span>
#include <stretto/input.hpp>
#include <vector>

namespace stretto::host {

// A stretch of the second piece that was predicted from a stretch of the first.
struct Passage {
  std::vector<std::size_t> first_rows;  // in step with second_rows
  std::vector<std::size_t> second_rows;
  double saving = 0;  // what the stretch costs alone, less what it costs after the first piece
};

// From the second piece's costs alone, and after a first piece of that many rows. A passage bridges
// small differences, has at least four matched rows and saves something. Most saving comes first.
std::vector<Passage> shared_passages(std::span<const RowCost> alone, std::span<const RowCost> after,
                                     std::size_t first_rows);

}  // namespace stretto::host
