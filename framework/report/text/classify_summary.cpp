#include <fmt/format.h>

#include "report/text/summary.hpp"
#include "report/text/text_table.hpp"

namespace stretto::host {
namespace {

std::string value_text(const std::optional<Estimate>& estimate) {
  return estimate ? decimal(estimate->value) : "";
}

// Published figures are easiest to check in the paper's order; otherwise the best comes first.
std::vector<const Classification*> display_order(const Results& results) {
  std::vector<const Classification*> order = results.classify->ranked();
  const auto is_published = [&](const Classification* scores) {
    return !results.experiment.published(scores->method).empty();
  };
  if (std::ranges::any_of(order, is_published))
    std::ranges::sort(order, {}, &Classification::method);
  return order;
}

std::string scores_table(const Results& results) {
  TextTable table({"", ">success", ">95% interval", ">published", ">nearest", ">MAP", ">factor",
                   ">published", ">pair factor", ">published"});
  for (const Classification* scores : display_order(results)) {
    const Published& published = results.experiment.published(scores->method);
    const bool is_chain = results.experiment.is_chain(scores->method);
    const ChainCompression* chain = is_chain ? &results.compression[scores->method] : nullptr;
    table.add({results.experiment.name(scores->method), value_text(scores->success_rate),
               fmt::format("{:.3f}-{:.3f}", scores->success_rate.low, scores->success_rate.high),
               decimal(figure(published, "success_rate")),
               value_text(scores->nearest_neighbour_rate), value_text(scores->map),
               is_chain ? decimal(chain->compression_factor, 3) : "",
               decimal(figure(published, "compression_factor"), 3),
               is_chain ? decimal(chain->pair_compression_factor, 3) : "",
               decimal(figure(published, "pair_compression_factor"), 3)});
  }
  return table.text();
}

std::string comparison_line(const Experiment& experiment, const Comparison& pair) {
  std::string line = fmt::format("{} against {}: success {:+.4f} ({})", experiment.name(pair.first),
                                 experiment.name(pair.second), pair.success_difference,
                                 p_value_text(pair.success_p));
  if (pair.map_p) {
    line += fmt::format(", MAP {:+.4f} ({})", *pair.map_difference, p_value_text(*pair.map_p));
  }
  return line;
}

}  // namespace

std::string classify_summary(const Results& results) {
  const Experiment& experiment = results.experiment;
  const ClassifyResult& classify = *results.classify;
  std::vector<std::string> remarks;
  for (const Classification& scores : classify.methods) {
    if (scores.chosen.empty()) continue;
    std::vector<std::string> names;
    for (const Method method : scores.chosen) names.push_back(experiment.name(method));
    remarks.push_back(
        fmt::format("{} is scored by nested cross-validation; on all pieces it chooses {}",
                    experiment.name(scores.method), fmt::join(names, ", ")));
  }
  for (const Comparison& pair : classify.comparisons) {
    remarks.push_back(comparison_line(experiment, pair));
    if (experiment.classify->compare.empty()) break;
  }
  if (classify.factor_correlation) {
    remarks.push_back("compression factor against success: " +
                      describe(*classify.factor_correlation));
  }
  if (classify.pair_factor_correlation) {
    remarks.push_back("pair factor against success: " +
                      describe(*classify.pair_factor_correlation));
  }
  remarks.insert(remarks.end(), classify.notes.begin(), classify.notes.end());

  const bool grouped = experiment.corpus.groups.kind != TagSource::Kind::none;
  std::string text = fmt::format("Classification, leaving one {} out, by a vote of {}\n",
                                 grouped ? "group" : "piece",
                                 counted(experiment.classify->neighbours, "neighbour"));
  text += scores_table(results);
  if (!remarks.empty()) text += fmt::format("\n  {}\n", fmt::join(remarks, "\n  "));
  return text;
}

std::string query_summary(const Results& results) {
  const std::vector<Piece>& pieces = results.corpus.pieces;
  std::vector<std::string> parts;
  for (const QueryAnswer& answer : results.answers) {
    TextTable table({">rank", "piece", "label", ">distance"});
    for (std::size_t i = 0; i < answer.nearest.size(); ++i) {
      const Piece& piece = pieces[answer.nearest[i].piece];
      table.add(
          {std::to_string(i + 1), piece.id, piece.label, decimal(answer.nearest[i].distance)});
    }
    const std::string label =
        answer.predicted == no_class ? "" : ": predicted " + results.classes.name(answer.predicted);
    parts.push_back(printable(fmt::format("{}, by {}{}", results.corpus.queries[answer.query].id,
                                          results.experiment.name(answer.method), label)) +
                    "\n" + table.text());
  }
  return fmt::to_string(fmt::join(parts, "\n"));
}

}  // namespace stretto::host
