#include <fmt/format.h>

#include "report/html/wording.hpp"
#include "report/text/summary.hpp"
#include "report/text/text_table.hpp"

namespace stretto::host {

std::string cluster_summary(const Results& results) {
  TextTable table({"tree", ">cophenetic r", ">clusters", ">adjusted Rand", ">purity"});
  for (const Tree& tree : results.trees) {
    table.add({tree.name, decimal(tree.cophenetic_correlation, 3),
               tree.cluster_count ? std::to_string(*tree.cluster_count) : "",
               decimal(tree.adjusted_rand_index, 3), decimal(tree.purity, 3)});
  }
  return "Clustering\n" + table.text();
}

std::string development_summary(const Results& results) {
  TextTable table({"", "score", ">r with odd size", "order matters", "milestones"});
  for (const Development& development : results.developments) {
    const auto& test = development.curve.test;
    const std::vector<std::string> milestones = development.milestone_names(results.corpus);
    table.add({results.experiment.name(development.method), std::string(name_of(development.score)),
               decimal(development.size_correlation, 2), test ? p_value_text(test->p) : "",
               milestones.empty() ? "none" : html::listed(milestones, 5)});
  }
  return fmt::format("Development, against the {} before\n{}",
                     counted(results.developments.front().window, "piece"), table.text());
}

std::string closest_pairs_summary(const Results& results) {
  const std::vector<ClosePair>& closest = results.survey->closest;
  TextTable table({"", "", ">"});
  for (const ClosePair& pair : std::span(closest).first(std::min<std::size_t>(closest.size(), 5))) {
    table.add({results.corpus.pieces[pair.first].id, results.corpus.pieces[pair.second].id,
               decimal(pair.distance)});
  }
  return fmt::format("Closest pairs, by {}\n{}", results.experiment.name(results.survey->method),
                     table.text());
}

std::string explanation_summary(const Explanation& explanation, const Corpus& corpus) {
  const Piece& first = corpus.pieces[explanation.first];
  const Piece& second = corpus.pieces[explanation.second];
  const std::string_view unit = name_of(explanation.unit);
  const std::string costs = printable(
      fmt::format("By {}, {} costs {:.0f} {} alone, and {:.0f} after {}.", explanation.chain,
                  second.id, explanation.alone, unit, explanation.after_first, first.id));
  if (explanation.passages.empty()) return costs + "\nThey share no passage.\n";
  TextTable table(
      {">passage", "in " + first.id, "in " + second.id, ">notes", fmt::format(">{} saved", unit)});
  std::size_t rank = 0;
  for (const Passage& passage : explanation.passages) {
    table.add({std::to_string(++rank), where_in(first.table, passage.first_rows),
               where_in(second.table, passage.second_rows),
               std::to_string(passage.second_rows.size()), decimal(passage.saving, 1)});
  }
  return costs + "\n" + table.text();
}

}  // namespace stretto::host
