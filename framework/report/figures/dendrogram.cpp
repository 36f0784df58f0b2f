#include "report/figures/dendrogram.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "report/figures/axes.hpp"
#include "tasks/tree/shape.hpp"

namespace stretto::host::figures {
namespace {

constexpr double leaf_height = 13.5;
constexpr double narrowest_branches = 130;
constexpr std::size_t comfortable_rows = 64;

// A piece or a merge. Leaf i of the order is in row i.
struct Node {
  double row = 0;
  double height = 0;
  std::size_t group = SIZE_MAX;  // that of all its pieces, if they agree
};

struct TreeLayout {
  std::vector<Node> nodes;
  std::vector<std::size_t> order;
  Extent heights;
  double name_width = 0;
  double label_width = 0;
};

TreeLayout lay_out(const Dendrogram& tree) {
  TreeLayout layout;
  layout.order = leaf_order(tree.merges);
  for (const Merge& merge : tree.merges) layout.heights.include(merge.height);
  layout.heights = layout.heights.empty || layout.heights.high > layout.heights.low
                       ? layout.heights.padded(0.03)
                       : Extent{layout.heights.low - 0.05, layout.heights.high + 0.05, false};
  layout.nodes.resize(layout.order.size());
  for (std::size_t row = 0; row < layout.order.size(); ++row) {
    const std::size_t piece = layout.order[row];
    layout.nodes[piece] = {double(row), layout.heights.low, tree.colouring.group_of[piece]};
  }
  for (const Merge& merge : tree.merges) {
    const Node left = layout.nodes[merge.left], right = layout.nodes[merge.right];
    layout.nodes.push_back({(left.row + right.row) / 2, merge.height,
                            left.group == right.group ? left.group : SIZE_MAX});
  }
  layout.name_width = std::min(widest(tree.names), 250.0);
  layout.label_width = std::min(widest(tree.labels), 170.0);
  return layout;
}

// The part of the tree that lies within the plot's rows. A branch has its pieces' colour.
void draw_branches(Element parent, const Dendrogram& tree, const TreeLayout& layout,
                   const Plot& plot) {
  const double first = plot.vertical.high, last = plot.vertical.low;
  std::map<std::string, Path> paths;
  for (std::size_t i = 0; i < tree.merges.size(); ++i) {
    const Node& fork = layout.nodes[layout.order.size() + i];
    for (const std::size_t side : {tree.merges[i].left, tree.merges[i].right}) {
      const Node& child = layout.nodes[side];
      const double from = std::clamp(fork.row, first, last),
                   to = std::clamp(child.row, first, last);
      const bool child_is_here = to == child.row && to < last;
      if (from == to && !child_is_here) continue;
      Path& path = paths[tree.colouring.style_of_group(child.group).colour];
      path.move(plot.x(fork.height), plot.y(from)).down(plot.y(to));
      if (child_is_here) path.across(plot.x(child.height));
    }
  }
  for (const auto& [colour, path] : paths) path.stroke(parent, colour, 1.1);
  if (!tree.cut_height) return;
  Path()
      .move(plot.x(*tree.cut_height), plot.box.top)
      .down(plot.box.bottom())
      .stroke(parent, ink, 0.8)
      .set({{"stroke-dasharray", "3 4"}});
}

void draw_leaf(Element parent, const Dendrogram& tree, const TreeLayout& layout, std::size_t piece,
               double x, double y) {
  const Element leaf = parent.add("g", {{"class", "piece"}});
  draw_marker(leaf, x + 4, y, 3.4, tree.colouring.style_of_group(tree.colouring.group_of[piece]));
  const std::string name = shortened(tree.names[piece], layout.name_width);
  draw_text(leaf, x + 13, y, name);
  const std::string whole_label = tree.labels.empty() ? "" : tree.labels[piece];
  const std::string label = shortened(whole_label, layout.label_width);
  if (!label.empty()) {
    draw_text(leaf, x + 19 + layout.name_width, y, label).set({{"fill", soft_ink}});
  }
  if (name != tree.names[piece] || label != whole_label) {
    add_tooltip(leaf, tree.names[piece] + " " + whole_label);
  }
}

}  // namespace

Figure dendrogram_figure(const Dendrogram& tree) {
  const TreeLayout layout = lay_out(tree);
  const std::size_t leaves = layout.order.size();
  const double text_room = 36 + layout.name_width + layout.label_width;
  const auto fitting = static_cast<std::size_t>(page_width / (text_room + narrowest_branches));
  const std::size_t columns = std::min(fitting, (leaves - 1) / comfortable_rows + 1);
  const std::size_t rows = (leaves - 1) / columns + 1;
  const double column_width = (page_width - 12) / double(columns);

  Figure figure("Dendrogram");
  const Element root = figure.root();
  // Labels that stand beside each leaf need no legend.
  const double legend_end =
      tree.labels.empty() ? draw_legend(root, tree.colouring.groups, {8, 4, page_width - 16}) + 8
                          : 0;
  const double top = legend_end + Plot::bottom_margin;
  Axis axis = number_axis("Distance at which they join", layout.heights.low, layout.heights.high,
                          Numbers::decimal, std::max(4.0, (column_width - text_room) / 60));
  std::swap(axis.low, axis.high);
  for (std::size_t first = 0, column = 0; first < leaves; first += rows, ++column) {
    const std::size_t count = std::min(rows, leaves - first);
    const Plot plot{{12 + column_width * double(column), top, column_width - text_room,
                     leaf_height * double(count)},
                    axis,
                    {"", double(first + count) - 0.5, double(first) - 0.5}};
    Plot ruler = plot;
    ruler.box.top -= 4;
    ruler.draw_horizontal_axis(root, {.grid = true, .above = true});
    draw_branches(root, tree, layout, plot);
    const Element names = root.add("g", {{"font-size", 11.5}});
    for (std::size_t row = first; row < first + count; ++row) {
      draw_leaf(names, tree, layout, layout.order[row], plot.box.right(), plot.y(double(row)));
    }
  }
  figure.set_size(page_width, top + leaf_height * double(rows) + 8);
  return figure;
}

}  // namespace stretto::host::figures
