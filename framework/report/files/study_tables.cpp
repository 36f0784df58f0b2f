#include "report/files/csv.hpp"
#include "report/files/tables.hpp"
#include "tasks/tree/shape.hpp"

namespace stretto::host {
namespace {

std::string cluster_csv(const Results& results) {
  Csv csv;
  csv.row("name", "linkage", "cophenetic_correlation", "clusters", "adjusted_rand_index", "purity");
  for (const Tree& tree : results.trees) {
    csv.cell(results.experiment.name(tree.method)).cell(tree.linkage);
    csv.cell(tree.cophenetic_correlation).cell(tree.cluster_count);
    csv.row(tree.adjusted_rand_index, tree.purity);
  }
  return csv.text();
}

std::string leaves_csv(const Results& results) {
  Csv csv;
  csv.row("tree", "position", "piece", "label", "cluster");
  for (const Tree& tree : results.trees) {
    std::size_t position = 0;
    for (const std::size_t leaf : leaf_order(tree.merges)) {
      const Piece& piece = results.corpus.pieces[leaf];
      csv.row(tree.name, ++position, piece.id, piece.label,
              tree.cluster_count ? std::optional(tree.clusters[leaf] + 1) : std::nullopt);
    }
  }
  return csv.text();
}

std::string development_csv(const Results& results) {
  Csv csv;
  csv.row("name", "kind", "position", "piece", "score", "trend", "milestone");
  for (const Development& development : results.developments) {
    const DevelopmentCurve& curve = development.curve;
    std::vector<int> is_milestone(curve.scores.size(), 0);
    for (const std::size_t entry : curve.milestones) is_milestone[entry] = 1;
    for (std::size_t entry = 0; entry < curve.scores.size(); ++entry) {
      csv.row(results.experiment.name(development.method), name_of(development.score),
              development.window + entry + 1, results.corpus.pieces[development.piece_at(entry)].id,
              curve.scores[entry], curve.trend[entry], is_milestone[entry]);
    }
  }
  return csv.text();
}

std::string nearest_csv(const Results& results) {
  const std::vector<Piece>& pieces = results.corpus.pieces;
  const Survey& survey = *results.survey;
  Csv csv;
  csv.row("name", "piece", "rank", "neighbour", "distance");
  for (std::size_t piece = 0; piece < survey.nearest.size(); ++piece) {
    std::size_t rank = 0;
    for (const Neighbour& near : survey.nearest[piece]) {
      csv.row(results.experiment.name(survey.method), pieces[piece].id, ++rank,
              pieces[near.piece].id, near.distance);
    }
  }
  return csv.text();
}

}  // namespace

void write_study_tables(const Results& results, OutputFolder& folder) {
  if (results.experiment.cluster) {
    folder.write("cluster.csv", cluster_csv(results));
    folder.write("leaves.csv", leaves_csv(results));
  }
  if (results.experiment.development) folder.write("development.csv", development_csv(results));
  if (results.survey) folder.write("nearest.csv", nearest_csv(results));
}

}  // namespace stretto::host
