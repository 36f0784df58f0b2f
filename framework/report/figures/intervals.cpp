#include "report/figures/intervals.hpp"

#include <algorithm>

#include "report/figures/axes.hpp"

namespace stretto::host::figures {

Figure intervals_figure(const std::string& axis_title, std::span<const MeasuredRate> rates) {
  constexpr double row_height = 21;
  const Style ours{category_colour(0)}, theirs{category_colour(1), Shape::diamond};
  std::vector<LegendEntry> legend{{"Measured", ours},
                                  {"95% confidence interval", {ours.colour, Shape::line}}};
  Extent extent;
  double name_width = 0;
  for (const MeasuredRate& rate : rates) {
    for (const double value : {rate.low, rate.high, rate.published.value_or(rate.rate)}) {
      extent.include(value);
    }
    name_width = std::clamp(text_width(rate.name), name_width, 380.0);
    if (rate.published && legend.size() == 2) legend.push_back({"Published", theirs});
  }
  extent = extent.padded();

  Figure figure(axis_title + ", with confidence intervals");
  const Element root = figure.root();
  const double left = name_width + 20;
  const Plot plot{{left, 6, page_width - left - 24, row_height * double(rates.size()) + 8},
                  number_axis(axis_title, extent.low, extent.high, Numbers::percent, 10),
                  {}};
  plot.draw_horizontal_axis(root, {.grid = true});
  double y = plot.box.top + 4 + row_height / 2;
  for (const MeasuredRate& rate : rates) {
    draw_text(root, left - 12, y, shortened(rate.name, name_width), Anchor::end);
    Path().move(plot.x(rate.low), y).across(plot.x(rate.high)).stroke(root, ours.colour, 1.6);
    if (rate.published) draw_marker(root, plot.x(*rate.published), y, 4.5, theirs);
    draw_marker(root, plot.x(rate.rate), y, 4.2, ours);
    y += row_height;
  }
  const Box below{left, plot.box.bottom() + Plot::bottom_margin, plot.box.width};
  figure.set_size(page_width, draw_legend(root, legend, below) + 4);
  return figure;
}

}  // namespace stretto::host::figures
