// Points and curves against two axes.
#pragma once

#include <string>
#include <vector>

#include "report/figures/axes.hpp"

namespace stretto::host::figures {

struct Point {
  double x = 0;
  double y = 0;
  std::string tooltip = {};  // a point that has one can be searched for
  std::string label = {};    // written beside it, if there is room; earlier points go first
};

// Markers, or a line through the points if the style's shape is a line.
struct Series {
  LegendEntry key;  // left out of the legend if it has no name
  std::vector<Point> points = {};
};

struct Scatter {
  std::string description;
  Axis horizontal;
  Axis vertical;
  std::vector<Series> series;  // later ones lie on top
  double height = 340;
};

// With a little room around the points.
Extent extent_of(const std::vector<Series>& series, double Point::*coordinate);

Figure scatter_figure(const Scatter& scatter);

}  // namespace stretto::host::figures
