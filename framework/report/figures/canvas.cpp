#include "report/figures/canvas.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace stretto::host::figures {
namespace {

// What a byte of UTF-8 adds to the width, in ems of a Helvetica.
double byte_width(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  if (code >= 0xE3) return 1;  // the East Asian scripts begin here
  if (code >= 0xC0) return 0.66;
  if (code >= 0x80) return 0;
  if (std::string_view(" .,:;'!|()-ijlftrI").find(byte) != std::string_view::npos) return 0.32;
  if (std::string_view("mwMW%@").find(byte) != std::string_view::npos) return 0.88;
  return byte >= 'A' && byte <= 'Z' ? 0.7 : 0.56;
}

}  // namespace

bool Box::overlaps_any(std::span<const Box> others) const {
  return std::any_of(others.begin(), others.end(), [this](const Box& other) {
    return left < other.right() && other.left < right() && top < other.bottom() &&
           other.top < bottom();
  });
}

Figure::Figure(std::string_view description) : markup_("svg") {
  root().set({{"xmlns", "http://www.w3.org/2000/svg"},
              {"role", "img"},
              {"aria-label", description},
              {"font-family", "Helvetica, Arial, 'Liberation Sans', 'Nimbus Sans', sans-serif"},
              {"font-size", font_size},
              {"fill", ink}});
  root().add("rect", {{"width", "100%"}, {"height", "100%"}, {"fill", "#fff"}});
}

void Figure::set_size(double width, double height) {
  height_ = height;
  root().set({{"width", width},
              {"height", height},
              {"viewBox", fmt::format("0 0 {} {}", coordinate(width), coordinate(height))}});
}

Path& Path::step(char command, std::initializer_list<double> numbers) {
  for (const double number : numbers) {
    steps_ += command + coordinate(number);
    command = ' ';
  }
  return *this;
}

Path& Path::rectangle(const Box& box) {
  return move(box.left, box.top)
      .step('h', {box.width})
      .step('v', {box.height})
      .step('h', {-box.width});
}

Path& Path::bend(double from_x, double from_y, double x, double y) {
  const double middle = (from_y + y) / 2;
  return step('C', {from_x, middle, x, middle, x, y});
}

Element Path::stroke(Element parent, std::string_view colour, double width) const {
  return parent.add("path",
                    {{"d", steps_}, {"fill", "none"}, {"stroke", colour}, {"stroke-width", width}});
}

Element Path::fill(Element parent, std::string_view colour) const {
  return parent.add("path", {{"d", steps_}, {"fill", colour}});
}

Element draw_text(Element parent, double x, double y, std::string_view text, Anchor anchor) {
  const Element element = parent.add("text", {{"x", x}, {"y", y + 0.34 * font_size}}).text(text);
  if (anchor == Anchor::start) return element;
  return element.set({{"text-anchor", anchor == Anchor::end ? "end" : "middle"}});
}

Element draw_upright_text(Element parent, double x, double y, std::string_view text,
                          Anchor anchor) {
  return draw_text(parent, x, y, text, anchor)
      .set({{"transform", fmt::format("rotate(-90 {} {})", coordinate(x), coordinate(y))}});
}

Element draw_marker(Element parent, double x, double y, double radius, const Style& style) {
  const double reach = 1.25 * radius;
  Path path;
  switch (style.shape) {
    case Shape::circle:
      return parent.add("circle", {{"cx", x}, {"cy", y}, {"r", radius}, {"fill", style.colour}});
    case Shape::square:
      path.rectangle({x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius});
      break;
    case Shape::triangle:
      path.move(x, y - reach).line(x + reach, y + radius).across(x - reach);
      break;
    case Shape::wedge:
      path.move(x, y + reach).line(x + reach, y - radius).across(x - reach);
      break;
    case Shape::diamond:
      path.move(x, y - reach).line(x + reach, y).line(x, y + reach).line(x - reach, y);
      break;
    case Shape::line:
    case Shape::dashes:
      const Element line = path.move(x - 7, y).across(x + 7).stroke(parent, style.colour, 2);
      return style.shape == Shape::line ? line : line.set({{"stroke-dasharray", "5 4"}});
  }
  return path.fill(parent, style.colour);
}

void add_tooltip(Element mark, std::string_view text) { mark.add("title").text(text); }

double text_width(std::string_view text) {
  double ems = 0;
  for (const char byte : text) ems += byte_width(byte);
  return ems * font_size;
}

double widest(std::span<const std::string> texts) {
  double width = 0;
  for (const std::string& text : texts) width = std::max(width, text_width(text));
  return width;
}

std::string shortened(std::string_view text, double width) {
  if (text_width(text) <= width + 0.01) return std::string(text);
  // The middle goes, since names that belong together often differ only at the end.
  const double half = (width / font_size - 1) / 2;
  std::size_t head = 0, tail = text.size();
  for (double used = 0; head < text.size() && (used += byte_width(text[head])) <= half;) ++head;
  for (double used = 0; tail > head && (used += byte_width(text[tail - 1])) <= half;) --tail;
  while (tail < text.size() && byte_width(text[tail]) == 0) ++tail;
  return fmt::format("{}…{}", text.substr(0, head), text.substr(tail));
}

double draw_legend(Element parent, std::span<const LegendEntry> entries, const Box& box) {
  if (entries.empty()) return box.top;
  constexpr double line_height = 19, longest_name = 260, padding = 40;
  double total = 0, column = 0;
  for (const LegendEntry& entry : entries) {
    const double width = std::min(text_width(entry.name), longest_name) + padding;
    total += width;
    column = std::max(column, width);
  }
  const Element legend = parent.add("g", {{"class", "legend"}});
  double x = box.left, y = box.top + line_height / 2;
  for (const LegendEntry& entry : entries) {
    const std::string name = shortened(entry.name, longest_name);
    const double width = total <= box.width ? text_width(name) + padding : column;
    if (x > box.left && x + width > box.right() + padding / 2) {
      x = box.left;
      y += line_height;
    }
    draw_marker(legend, x + 7, y, 4.2, entry.style);
    draw_text(legend, x + 19, y, name);
    x += width;
  }
  return y + line_height / 2;
}

}  // namespace stretto::host::figures
