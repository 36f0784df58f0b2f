// The report as a document: findings first, then sections of text, tables and figures.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/figures/canvas.hpp"

namespace stretto::host::html {

// Text, or a number that sorts by its value.
struct Cell {
  Cell(std::string text = {}) : text(std::move(text)) {}
  Cell(const char* text) : text(text) {}
  Cell(std::string text, double value) : text(std::move(text)), value(value) {}

  std::string text;
  std::optional<double> value;
};

// Each is empty where there is no value.
Cell decimal_cell(std::optional<double> value, int decimals = 3);
Cell percent_cell(std::optional<double> share);
Cell count_cell(std::size_t count);

// It sorts by any column. A column with nothing in it is left out.
struct DataTable {
  std::vector<std::string> headings;
  std::vector<std::vector<Cell>> rows = {};
};

struct FigureFile {
  std::string name;  // within figures/
  std::string svg;
};

class Page;

// A handle, valid while its page lives.
class Section {
 public:
  // A sentence for the top of the page, beside its key figure, such as "94%".
  void finding(std::string_view key_figure, std::string_view sentence) const;

  // What a reader of the findings should know. It stands below them.
  void caveat(std::string_view sentence) const;

  void heading(std::string_view text) const;
  void paragraph(std::string_view text) const;
  void note(std::string_view text) const;  // small print
  void code(std::string_view text) const;

  // Rows past the first few thousand are left out, with a note that says so.
  void table(const DataTable& table) const;

  // It also becomes figures/NAME.svg, under a name made safe and unique. A searchable figure gets
  // a box that finds its elements of class "piece" by their text.
  void figure(std::string_view name, const figures::Figure& figure, std::string_view caption,
              bool searchable = false) const;

  // A part that the reader opens.
  Section folded(std::string_view summary) const;

 private:
  friend class Page;
  Section(Page& page, figures::Element element, std::string id)
      : page_(&page), element_(element), id_(std::move(id)) {}

  Page* page_;
  figures::Element element_;
  std::string id_;
};

class Page {
 public:
  Page(std::string_view title, std::string_view subtitle);
  Page(const Page&) = delete;
  Page& operator=(const Page&) = delete;

  Section add_section(std::string_view id, std::string_view title);

  std::string html() { return markup_.as_html(); }
  const std::vector<FigureFile>& figure_files() const { return figure_files_; }

 private:
  friend class Section;

  figures::Markup markup_;
  figures::Element contents_, main_, findings_, caveats_;
  std::vector<FigureFile> figure_files_;
};

}  // namespace stretto::host::html
