// The marks that every figure is made of. Styles are attributes, which every SVG program reads.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "report/figures/markup.hpp"
#include "report/figures/palette.hpp"

namespace stretto::host::figures {

inline constexpr double page_width = 960;
inline constexpr double font_size = 12;

struct Box {
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;

  double right() const { return left + width; }
  double bottom() const { return top + height; }
  bool overlaps_any(std::span<const Box> others) const;
};

// An SVG document on white.
class Figure {
 public:
  explicit Figure(std::string_view description);

  Element root() const { return markup_.root(); }
  void set_size(double width, double height);
  double height() const { return height_; }
  std::string svg() const { return markup_.as_xml(); }

 private:
  Markup markup_;
  double height_ = 0;
};

// The `d` attribute of a path.
class Path {
 public:
  Path& move(double x, double y) { return step('M', {x, y}); }
  Path& line(double x, double y) { return step('L', {x, y}); }
  Path& across(double x) { return step('H', {x}); }
  Path& down(double y) { return step('V', {y}); }
  Path& rectangle(const Box& box);
  Path& bend(double from_x, double from_y, double x, double y);  // leaves and arrives vertically

  Element stroke(Element parent, std::string_view colour, double width = 1) const;
  Element fill(Element parent, std::string_view colour) const;

 private:
  Path& step(char command, std::initializer_list<double> numbers);

  std::string steps_;
};

enum class Anchor { start, middle, end };

// `y` is the middle of the line of text.
Element draw_text(Element parent, double x, double y, std::string_view text,
                  Anchor anchor = Anchor::start);
Element draw_upright_text(Element parent, double x, double y, std::string_view text, Anchor anchor);
Element draw_marker(Element parent, double x, double y, double radius, const Style& style);
void add_tooltip(Element mark, std::string_view text);

// Estimates at font_size, since the reader's font is not known.
double text_width(std::string_view text);
double widest(std::span<const std::string> texts);
std::string shortened(std::string_view text, double width);

struct LegendEntry {
  std::string name;
  Style style;
};

// Fills lines of the box's width, and returns the y below the last.
double draw_legend(Element parent, std::span<const LegendEntry> entries, const Box& box);

// Pieces in groups, such as their labels.
struct Colouring {
  std::vector<LegendEntry> groups;
  std::vector<std::size_t> group_of;  // for each piece; a number past the groups is none

  Style style_of_group(std::size_t group) const {
    return group < groups.size() ? groups[group].style : Style{};
  }
};

}  // namespace stretto::host::figures
