// Places pieces in a plane, so that each lies near its nearest neighbours.
#pragma once

#include <cstddef>
#include <vector>

namespace stretto::host {

struct MapPoint {
  double x = 0;
  double y = 0;
};

// What the map needs to know of one piece. It does not grow with the corpus.
struct MapBearings {
  std::vector<float> to_landmarks;   // its distances to map_landmarks
  std::vector<std::size_t> nearest;  // other pieces, nearest first
};

// A few pieces, spread evenly over the corpus.
std::vector<std::size_t> map_landmarks(std::size_t piece_count);

// Pivot MDS (Brandes and Pich 2006) gives the overall layout. Then neighbours attract each other
// and other pieces repel, as in LargeVis (Tang et al. 2016). It is the same on every machine.
std::vector<MapPoint> map_pieces(const std::vector<MapBearings>& pieces);

}  // namespace stretto::host
