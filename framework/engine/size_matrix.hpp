// One chain's pair sizes over a layout, a block at a time.
#pragma once

#include <vector>

#include "engine/block_store.hpp"
#include "engine/layout.hpp"

namespace stretto::host {

class Engine;

// A block's values, row by row.
using BlockValues = std::vector<double>;

// Turns a block of rows by columns into one of columns by rows.
void transpose(const BlockValues& block, std::size_t rows, BlockValues& transposed);

class SizeMatrix {
 public:
  SizeMatrix(Engine& engine, Method chain, const Layout& layout);

  // Computes the blocks of these groups that are not there yet.
  void require(Range rows, Range columns);

  // C(xy) for x of one group and y of another. Any thread may call it for a required block.
  void read(std::size_t row_group, std::size_t column_group, BlockValues& sizes) const;

  // C(x), by position.
  const double* singles(std::size_t group) const { return &singles_[layout_.groups[group].begin]; }

 private:
  void store(std::size_t row_group, const std::vector<std::size_t>& column_groups,
             std::span<const double> band);

  Engine& engine_;
  Method chain_;
  const Layout& layout_;
  std::vector<double> singles_;
  std::vector<std::vector<BlockStore::Block>> blocks_;
};

}  // namespace stretto::host
