#include "tec_compressor.hpp"

#include "notation.hpp"

namespace stretto::tec {
namespace {

std::optional<Region> region_named(std::string_view name) {
  if (name == "box") return Region::box;
  if (name == "segment") return Region::segment;
  return std::nullopt;
}

}  // namespace

std::vector<Parameter> TecCompressor::parameters() {
  return {
      {"remove_redundant_translators", false,
       "Drop each occurrence of a chosen pattern that its other occurrences cover"},
      {"min_compactness", 0.0,
       "Use only patterns that somewhere are this share of the points in their region", 0, 1},
      {.name = "compactness",
       .default_value = "box",
       .help = "The region for compactness: a pattern's bounding box, or its time segment",
       .choices = {"box", "segment"}},
      {.name = "occurrence",
       .default_value = "pattern",
       .help = "What a reported occurrence holds: the pattern's points, or all in its region",
       .choices = {"pattern", "box", "segment"}},
  };
}

TecCompressor::TecCompressor(const Context& context, Algorithm algorithm)
    : host_(context.host),
      encoder_({algorithm, region_named(context.string("compactness")).value(),
                context.real("min_compactness"), context.boolean("remove_redundant_translators")},
               context.host),
      occurrence_region_(region_named(context.string("occurrence"))) {}

CompressorTraits TecCompressor::traits() const {
  return {.input = InputKind::set, .unit = Unit::points, .longest_input = most_points};
}

void TecCompressor::start(const Input& input) {
  if (input.rows() > most_points) {
    throw Error("the input has over " + std::to_string(most_points) + " points");
  }
  for (std::size_t row = 1; row < input.rows(); ++row) {
    if (!std::ranges::lexicographical_compare(input.row(row - 1), input.row(row))) {
      throw Error("the points are not distinct and sorted").at_row(row);
    }
  }
  encoder_.start(input.values(), input.column_count());
}

std::size_t TecCompressor::size(const Input& input) {
  start(input);
  std::size_t length = input.rows();
  while (encoder_.advance()) length -= encoder_.saving();
  return length;
}

std::string TecCompressor::encode(const Input& input) {
  start(input);
  std::string text;
  while (encoder_.advance()) text += tec_line(encoder_.points(), encoder_.tec());
  std::vector<Point> residue(encoder_.uncovered().begin(), encoder_.uncovered().end());
  std::ranges::sort(residue);
  return text + residue_line(encoder_.points(), residue);
}

std::vector<std::int64_t> TecCompressor::decode(std::string_view encoding,
                                                std::size_t columns) const {
  return decode_lines(encoding, columns, host_);
}

std::vector<Pattern> TecCompressor::patterns(const Input& input, const Table& /*notes*/) {
  start(input);
  Regions regions;
  regions.assign(encoder_.points(), occurrence_region_.value_or(Region::segment));
  std::vector<Pattern> found;
  std::vector<Point> occurrence;
  while (encoder_.advance()) {
    const Tec& tec = encoder_.tec();
    Pattern& pattern = found.emplace_back();
    pattern.saving = static_cast<double>(encoder_.saving());
    regions.set_pattern(tec.pattern, tec.pattern.front());
    for (const Point anchor : tec.anchors) {
      host_.stop_if_cancelled();
      if (occurrence_region_) {
        pattern.occurrences.push_back(regions.members(anchor));
      } else {
        encoder_.points().translate(tec.pattern, {tec.pattern.front(), anchor}, occurrence);
        pattern.occurrences.emplace_back(occurrence.begin(), occurrence.end());
      }
    }
  }
  return found;
}

}  // namespace stretto::tec
