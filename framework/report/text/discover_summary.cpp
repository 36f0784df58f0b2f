#include <fmt/format.h>

#include "report/text/summary.hpp"
#include "report/text/text_table.hpp"

namespace stretto::host {
namespace {

void add_mean(TextTable& table, const std::string& name, const MeanScores& mean,
              std::optional<double> factor, const Published& published) {
  const Agreement& three_layer = mean.scores.three_layer;
  std::vector<std::string> figures;
  for (const char* key : {"f1", "precision", "recall", "compression_factor"}) {
    figures.push_back(figure(published, key) ? decimal(figure(published, key), 3) : "-");
  }
  while (!figures.empty() && figures.back() == "-") figures.pop_back();
  table.add({name, decimal(mean.patterns, 1),
             fmt::format("{}/{}", mean.first_found_first, mean.pieces), decimal(three_layer.f1, 3),
             decimal(three_layer.precision, 3), decimal(three_layer.recall, 3), decimal(factor, 3),
             fmt::to_string(fmt::join(figures, " "))});
}

}  // namespace

std::string describe_chains(const Experiment& experiment, const std::vector<Method>& chains) {
  return fmt::format("{} to {}", experiment.name(chains.front()), experiment.name(chains.back()));
}

std::string discover_summary(const Results& results) {
  const Experiment& experiment = results.experiment;
  TextTable table(
      {"chain", ">patterns", ">first", ">F1", ">precision", ">recall", ">factor", "published"});
  for (const ChainDiscovery& chain : results.discover->chains) {
    const std::string& name = experiment.name(chain.chain);
    const double factor = results.compression[chain.chain].compression_factor;
    if (!chain.mean) {
      table.add({name, decimal(chain.mean_patterns, 1), "", "", "", "", decimal(factor, 3), ""});
      continue;
    }
    add_mean(table, name, *chain.mean, factor, experiment.published(chain.chain));
    for (const MeanScores& mean : chain.by_label) add_mean(table, "  " + mean.label, mean, {}, {});
  }
  std::string text =
      experiment.discover->truth.empty()
          ? "Patterns for each piece\n"
          : "Patterns, by three-layer scores (first: the best pattern is the truth's first)\n";
  text += table.text();
  for (std::size_t i = 0; i < results.discover->correlations.size(); ++i) {
    if (const auto& correlation = results.discover->correlations[i]) {
      text += fmt::format("  compression factor against F1, {}: {}\n",
                          printable(describe_chains(experiment, experiment.discover->correlate[i])),
                          describe(*correlation));
    }
  }
  return text;
}

}  // namespace stretto::host
