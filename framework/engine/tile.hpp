// The unit of work that threads and ranks share.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace stretto::host {

using PieceList = std::vector<std::uint32_t>;

// As a first piece: each second piece is sized on its own.
inline constexpr std::uint32_t alone = UINT32_MAX;

// Each first piece against each second one.
struct Tile {
  std::uint64_t id = 0;
  PieceList firsts;
  PieceList seconds;
  std::vector<double> sizes;  // row by row
  double seconds_taken = 0;
};

// Any thread may call any function.
class TileQueue {
 public:
  virtual ~TileQueue() = default;

  // Empty once there is no more to do.
  virtual std::optional<Tile> take() = 0;
  virtual void finish(Tile tile) = 0;

  // After a failure: take() gives no more.
  virtual void abandon() = 0;
};

}  // namespace stretto::host
