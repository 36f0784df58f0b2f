// An encoding as text. Each TEC is a line, its pattern plus its translators, and the points that no
// TEC covers are a last line:
//
//   {(0,23) (1,25) (2,24)} + {(0,0) (4,2)}
//   {(9,20)}
#pragma once

#include <stretto/plugin.hpp>
#include <string>

#include "point_set.hpp"

namespace stretto::tec {

std::string tec_line(const PointSet& points, const Tec& tec);
std::string residue_line(const PointSet& points, std::span<const Point> residue);

// The distinct points of an encoding, sorted, one after another. Throws Error if it is malformed.
std::vector<std::int64_t> decode_lines(std::string_view text, std::size_t columns,
                                       const Host& host);

}  // namespace stretto::tec
