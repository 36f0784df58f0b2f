// Inputs for the sequence coders.
#pragma once

#include <random>

#include "support/catch.hpp"
#include "support/plugins.hpp"

namespace stretto::test {

inline host::Compressor coder(std::string_view name, const Settings& settings = {}) {
  return host::Compressor(setup(host::Kind::compressor, name, settings));
}

// Points of `width` values each, one after another.
inline host::InputBuffer sequence_of(const Column& values, std::size_t width = 1) {
  Table table(values.size() / width);
  std::vector<std::string> names;
  for (std::size_t i = 0; i < width; ++i) {
    const std::span<std::int64_t> cells = table.add(names.emplace_back(1, 'a' + i));
    for (std::size_t row = 0; row < cells.size(); ++row) cells[row] = values[row * width + i];
  }
  return input_of(table, InputKind::sequence, names);
}

// The letter a is 0, the null symbol.
inline Column letters(std::string_view text) {
  Column values;
  for (const char letter : text) values.push_back(letter - 'a');
  return values;
}

// Few or many kinds of point, with runs, copies, nulls and, now and then, the extreme values.
inline Column random_points(std::minstd_rand& random, std::size_t rows, std::size_t width) {
  const Column extremes{INT64_MIN, INT64_MAX, 1LL << 30, -(1LL << 30) - 1, 99'999};
  const std::int64_t kinds = Column{1, 2, 3, 8, 400}[random() % 5];
  const bool has_extremes = random() % 4 == 0;
  Column values;
  while (values.size() < rows * width) {
    if (!values.empty() && random() % 8 == 0) {
      const std::size_t back = (1 + random() % (values.size() / width)) * width;
      for (std::size_t i = random() % 30 * width; i > 0; --i) {
        values.push_back(values[values.size() - back]);
      }
    }
    for (std::size_t i = 0; i < width; ++i) {
      values.push_back(has_extremes && random() % 8 == 0
                           ? extremes[random() % extremes.size()]
                           : static_cast<std::int64_t>(random() % kinds) - kinds / 2);
    }
  }
  values.resize(rows * width);
  return values;
}

// The size of every ordered pair, row by row, through the pairs extension.
inline std::vector<double> pair_sizes(host::Compressor& compressor,
                                      const std::vector<host::InputBuffer>& pieces) {
  host::Compressor preparer(compressor.setup());
  std::vector<host::PreparedPiece> prepared;
  std::vector<const void*> batch;
  for (const host::InputBuffer& piece : pieces) {
    batch.push_back(prepared.emplace_back(preparer.prepare(piece.view())).get());
  }
  std::vector<double> sizes(pieces.size() * pieces.size());
  for (std::size_t first = 0; first < pieces.size(); ++first) {
    compressor.set_first(batch[first]);
    compressor.size_pairs(batch, std::span(sizes).subspan(first * pieces.size(), pieces.size()));
  }
  return sizes;
}

}  // namespace stretto::test
