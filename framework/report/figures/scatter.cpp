#include "report/figures/scatter.hpp"

#include <algorithm>
#include <cmath>

namespace stretto::host::figures {
namespace {

bool is_curve(const Series& series) {
  return series.key.style.shape == Shape::line || series.key.style.shape == Shape::dashes;
}

void draw_curve(Element parent, const Plot& plot, const Series& series) {
  if (series.points.empty()) return;
  Path path;
  path.move(plot.x(series.points[0].x), plot.y(series.points[0].y));
  for (const Point& point : series.points) path.line(plot.x(point.x), plot.y(point.y));
  const bool dashed = series.key.style.shape == Shape::dashes;
  const Element line = path.stroke(parent, series.key.style.colour, dashed ? 1.2 : 2.2);
  if (dashed) line.set({{"stroke-dasharray", "5 4"}});
}

void draw_points(Element parent, const Plot& plot, const Series& series, double radius) {
  const Element group = parent.add("g", {{"fill-opacity", 0.85}});
  for (const Point& point : series.points) {
    const Element marker =
        draw_marker(group, plot.x(point.x), plot.y(point.y), radius, series.key.style);
    if (!point.tooltip.empty()) add_tooltip(marker.set({{"class", "piece"}}), point.tooltip);
  }
}

// Each label takes the first side of its point that is clear of labels and labelled points.
void draw_point_labels(Element parent, const Plot& plot, const std::vector<Series>& all,
                       double radius) {
  std::vector<const Point*> labelled;
  std::vector<Box> taken;
  for (const Series& series : all) {
    for (const Point& point : series.points) {
      if (point.label.empty()) continue;
      labelled.push_back(&point);
      taken.push_back({plot.x(point.x) - radius, plot.y(point.y) - radius, 2 * radius, 2 * radius});
    }
  }
  const Element group = parent.add("g", {{"font-size", 11}, {"pointer-events", "none"}});
  for (const Point* point : labelled) {
    const std::string text = shortened(point->label, 190);
    const double x = plot.x(point->x), y = plot.y(point->y), gap = radius + 2.5;
    const double width = text_width(text) * 11 / font_size, height = 11;
    for (const Box& box : {Box{x + gap, y - height / 2, width, height},
                           Box{x - gap - width, y - height / 2, width, height},
                           Box{x - width / 2, y - gap - height, width, height},
                           Box{x - width / 2, y + gap, width, height}}) {
      if (box.left < plot.box.left || box.right() > page_width) continue;
      if (box.overlaps_any(taken)) continue;
      taken.push_back(box);
      draw_text(group, box.left + width / 2, box.top + height / 2, text, Anchor::middle);
      break;
    }
  }
}

}  // namespace

Extent extent_of(const std::vector<Series>& series, double Point::*coordinate) {
  Extent extent;
  for (const Series& one : series) {
    for (const Point& point : one.points) extent.include(point.*coordinate);
  }
  return extent.padded();
}

Figure scatter_figure(const Scatter& scatter) {
  Figure figure(scatter.description);
  const double left = scatter.vertical.ticks.empty() ? 32 : Plot::left_margin;
  const Plot plot{
      {left, 14, page_width - left - 24, scatter.height}, scatter.horizontal, scatter.vertical};
  plot.draw_vertical_axis(figure.root());
  plot.draw_horizontal_axis(figure.root());

  double markers = 1;
  std::vector<LegendEntry> legend;
  for (const Series& series : scatter.series) {
    if (!is_curve(series)) markers += double(series.points.size());
    if (!series.key.name.empty() && !series.points.empty()) legend.push_back(series.key);
  }
  const double radius = std::clamp(std::sqrt(scatter.height * 14 / markers), 1.7, 5.0);
  for (const Series& series : scatter.series) {
    if (is_curve(series)) {
      draw_curve(figure.root(), plot, series);
    } else {
      draw_points(figure.root(), plot, series, radius);
    }
  }
  draw_point_labels(figure.root(), plot, scatter.series, radius);
  const Box below{left, plot.box.bottom() + Plot::bottom_margin + 2, plot.box.width};
  figure.set_size(page_width, draw_legend(figure.root(), legend, below) + 4);
  return figure;
}

}  // namespace stretto::host::figures
