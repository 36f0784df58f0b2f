// MusicXML: partwise or timewise, plain or compressed.
#include <algorithm>
#include <map>
#include <stretto/reader.hpp>

#include "document.hpp"
#include "part.hpp"
#include "reader/common/score/text.hpp"

namespace stretto::musicxml {
namespace {

// What one part plays in one measure: the inner element, whichever way the score nests them.
struct Cell {
  std::size_t measure;
  std::size_t part;
  pugi::xml_node content;
  std::string_view measure_number;
  std::string_view part_id;
};

// In order of measure, then part.
std::vector<Cell> cells_of(pugi::xml_node root) {
  std::vector<Cell> cells;
  const auto add = [&](std::size_t row, std::size_t column, pugi::xml_node measure,
                       pugi::xml_node part) {
    score::check_limit(row + 1, score::max_bars, "bars");
    score::check_limit(column + 1, score::max_voices, "parts");
    cells.push_back({row, column, measure.parent() == part ? measure : part,
                     attribute_of(measure, "number"), attribute_of(part, "id")});
  };
  if (name_of(root) == "score-partwise") {
    std::size_t column = 0;
    for (const pugi::xml_node part : root.children("part")) {
      std::size_t row = 0;
      for (const pugi::xml_node measure : part.children("measure"))
        add(row++, column, measure, part);
      ++column;
    }
    std::ranges::stable_sort(cells, {}, &Cell::measure);
  } else if (name_of(root) == "score-timewise") {
    std::map<std::string_view, std::size_t> columns;
    std::size_t row = 0;
    for (const pugi::xml_node measure : root.children("measure")) {
      for (const pugi::xml_node part : measure.children("part")) {
        const auto column = columns.try_emplace(attribute_of(part, "id"), columns.size()).first;
        add(row, column->second, measure, part);
      }
      ++row;
    }
  } else {
    throw Error("the root element is " + score::in_quotes(name_of(root)) +
                ", not score-partwise or score-timewise");
  }
  if (cells.empty()) throw Error("the score has no measures");
  return cells;
}

// Each <voice> of each part is a voice, and a part with no notes keeps its place.
void number_voices(std::span<const Part> parts, std::span<score::Note> notes) {
  std::vector<std::vector<std::int32_t>> voices;
  std::size_t count = 0;
  for (const Part& part : parts) {
    for (std::int32_t& voice : voices.emplace_back(part.voice_ranks())) {
      voice += static_cast<std::int32_t>(count);
    }
    count += std::max<std::size_t>(voices.back().size(), 1);
    score::check_limit(count, score::max_voices, "voices");
  }
  for (score::Note& note : notes) note.voice = voices[note.voice][note.layer];
}

score::Score score_of(pugi::xml_node root, const Host& host) {
  const std::vector<Cell> cells = cells_of(root);
  std::vector<Part> parts(std::ranges::max(cells, {}, &Cell::part).part + 1);
  score::Score score;
  score.barlines.reserve(cells.back().measure + 2);
  for (auto cell = cells.begin(); cell != cells.end();) {
    const std::size_t measure = cell->measure;
    if (measure % 64 == 0) host.stop_if_cancelled();
    MeasureMarks marks(score, cell->measure_number);
    score::Fraction length;
    for (; cell != cells.end() && cell->measure == measure; ++cell) {
      try {
        const auto index = static_cast<std::int32_t>(cell->part);
        length = std::max(length, parts[index].read_measure(cell->content, index, marks, score));
      } catch (const Error& error) {
        throw Error("part " + score::in_quotes(cell->part_id) + ", measure " +
                    score::in_quotes(cell->measure_number) + ": " + error.what());
      }
    }
    marks.close(length);
  }
  number_voices(parts, score.notes);
  return score;
}

class MusicXmlReader {
 public:
  static Description describe() {
    return {"musicxml", "1", "MusicXML, plain or compressed", score::policy_parameters()};
  }
  static std::vector<std::string> extensions() { return {"musicxml", "xml", "mxl"}; }

  explicit MusicXmlReader(const Context& context)
      : host_(context.host), policy_(score::policy_of(context)) {}

  bool recognises(const File& file) {
    const std::string_view start = score::trimmed(score::without_bom(file.content.substr(0, 2048)));
    const auto has = [&](std::string_view text) { return start.find(text) != start.npos; };
    if (start.starts_with("PK")) return has("application/vnd.recordare.musicxml");
    return start.starts_with('<') && (has("<score-partwise") || has("<score-timewise"));
  }

  void read(const File& file, PieceSink& pieces) {
    document_.load(file.content);
    const pugi::xml_node root = document_.root();
    std::string title = score::valid_utf8(text_of(root.child("movement-title")));
    if (title.empty()) title = score::valid_utf8(text_of(root.child("work").child("work-title")));
    Table table = table_of(score_of(root, host_), policy_, file.ticks_per_quarter);
    if (!title.empty()) table.set_property("title", title);
    pieces.put(table);
  }

 private:
  Host host_;
  score::Policy policy_;
  Document document_;
};

}  // namespace
}  // namespace stretto::musicxml

STRETTO_EXPORT(stretto::reader<stretto::musicxml::MusicXmlReader>)
