#include "engine/size_matrix.hpp"

#include "engine/engine.hpp"

namespace stretto::host {

void transpose(const BlockValues& block, std::size_t rows, BlockValues& transposed) {
  constexpr std::size_t stripe = 8;  // a cache line
  const std::size_t columns = block.size() / rows;
  transposed.resize(block.size());
  for (std::size_t start = 0; start < rows; start += stripe) {
    for (std::size_t column = 0; column < columns; ++column) {
      for (std::size_t row = start; row < std::min(start + stripe, rows); ++row) {
        transposed[column * rows + row] = block[row * columns + column];
      }
    }
  }
}

SizeMatrix::SizeMatrix(Engine& engine, Method chain, const Layout& layout)
    : engine_(engine), chain_(chain), layout_(layout), blocks_(layout.groups.size()) {
  const std::vector<double>& sizes = engine.sizes(chain);
  for (const std::uint32_t piece : layout.pieces) singles_.push_back(sizes[piece]);
}

void SizeMatrix::require(Range rows, Range columns) {
  struct Band {
    std::size_t row_group;
    std::vector<std::size_t> column_groups;
  };
  std::vector<Band> bands;
  std::vector<Request> requests;
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    blocks_[row].resize(layout_.groups.size());
    Band band{row, {}};
    for (std::size_t column = columns.begin; column < columns.end; ++column) {
      if (blocks_[row][column].length == 0) band.column_groups.push_back(column);
    }
    if (band.column_groups.empty()) continue;
    const auto firsts = layout_.pieces_of(row);
    Request request{{firsts.begin(), firsts.end()}, nullptr};
    if (!bands.empty() && bands.back().column_groups == band.column_groups) {
      request.seconds = requests.back().seconds;
    } else {
      const auto seconds = std::make_shared<PieceList>();
      for (const std::size_t column : band.column_groups) {
        std::ranges::copy(layout_.pieces_of(column), std::back_inserter(*seconds));
      }
      request.seconds = seconds;
    }
    bands.push_back(std::move(band));
    requests.push_back(std::move(request));
  }
  if (requests.empty()) return;
  engine_.size_pairs(chain_, std::move(requests),
                     [&](std::size_t i, std::span<const double> sizes) {
                       store(bands[i].row_group, bands[i].column_groups, sizes);
                     });
}

void SizeMatrix::store(std::size_t row_group, const std::vector<std::size_t>& column_groups,
                       std::span<const double> band) {
  const std::size_t height = layout_.groups[row_group].size();
  const std::size_t band_width = band.size() / height;
  std::size_t offset = 0;
  BlockValues block;
  for (const std::size_t column_group : column_groups) {
    const std::size_t width = layout_.groups[column_group].size();
    block.resize(height * width);
    for (std::size_t row = 0; row < height; ++row) {
      std::ranges::copy(band.subspan(row * band_width + offset, width), &block[row * width]);
    }
    blocks_[row_group][column_group] = engine_.block_store().put(block);
    offset += width;
  }
}

void SizeMatrix::read(std::size_t row_group, std::size_t column_group, BlockValues& sizes) const {
  sizes.resize(layout_.groups[row_group].size() * layout_.groups[column_group].size());
  engine_.block_store().get(blocks_[row_group][column_group], sizes.data());
}

}  // namespace stretto::host
