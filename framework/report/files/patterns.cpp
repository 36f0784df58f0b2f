#include "report/files/patterns.hpp"

#include "report/files/csv.hpp"
#include "tasks/discover/mirex_text.hpp"

namespace stretto::host {
namespace {

void add_scores(Csv& csv, const PatternScores* scores) {
  for (const Measure& measure : measures) {
    csv.cell(scores != nullptr ? std::optional(measure.of(*scores)) : std::nullopt);
  }
}

std::string chain_scores_csv(const Results& results) {
  Csv csv;
  csv.cell("name");
  for (const Measure& measure : measures) csv.cell(measure.name);
  csv.row("patterns", "scored_pieces", "compression_factor", "published_f1", "published_precision",
          "published_recall", "published_compression_factor");
  for (const ChainDiscovery& chain : results.discover->chains) {
    const Published& published = results.experiment.published(chain.chain);
    csv.cell(results.experiment.name(chain.chain));
    add_scores(csv, chain.mean ? &chain.mean->scores : nullptr);
    csv.row(chain.mean_patterns, chain.mean ? chain.mean->pieces : 0,
            results.compression[chain.chain].compression_factor, figure(published, "f1"),
            figure(published, "precision"), figure(published, "recall"),
            figure(published, "compression_factor"));
  }
  return csv.text();
}

std::string piece_scores_csv(const Results& results) {
  Csv csv;
  csv.cell("name").cell("piece").cell("label");
  for (const Measure& measure : measures) csv.cell(measure.name);
  csv.row("patterns", "true_patterns", "first_is");
  for (const ChainDiscovery& chain : results.discover->chains) {
    for (std::size_t i = 0; i < chain.pieces.size(); ++i) {
      const Piece& piece = results.corpus.pieces[i];
      const auto& [patterns, scores] = chain.pieces[i];
      const std::optional<Truth>& truth = results.discover->truth.of_piece[i];
      csv.cell(results.experiment.name(chain.chain)).cell(piece.id).cell(piece.label);
      add_scores(csv, scores ? &*scores : nullptr);
      const bool matched = scores && !patterns.empty() && scores->matches[0];
      csv.row(patterns.size(), truth ? std::optional(truth->patterns.size()) : std::nullopt,
              matched ? truth->names[scores->matches[0]->truth] : "");
    }
  }
  return csv.text();
}

}  // namespace

void write_patterns(const Results& results, OutputFolder& folder) {
  if (!results.discover) return;
  folder.write("discover.csv", chain_scores_csv(results));
  folder.write("discover-pieces.csv", piece_scores_csv(results));
  for (const ChainDiscovery& chain : results.discover->chains) {
    const std::string path =
        "patterns/" + file_name_for(results.experiment.name(chain.chain)) + "/";
    for (std::size_t i = 0; i < chain.pieces.size(); ++i) {
      const Piece& piece = results.corpus.pieces[i];
      folder.write(path + file_name_for(piece.id) + ".txt",
                   mirex_text(point_patterns(chain.pieces[i].patterns, piece.table),
                              piece.table.ticks_per_quarter));
    }
  }
}

}  // namespace stretto::host
