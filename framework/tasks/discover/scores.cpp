#include "tasks/discover/scores.hpp"

#include <algorithm>
#include <numeric>

namespace stretto::host {
namespace {

Agreement agreement_of(double precision, double recall) {
  const double sum = precision + recall;
  return {precision, recall, sum == 0 ? 0 : 2 * precision * recall / sum};
}

// The best match of each true item and of each found one.
class BestMatches {
 public:
  BestMatches(std::size_t truths, std::size_t founds) : of_truth_(truths), of_found_(founds) {}

  void offer(std::size_t truth, std::size_t found, double precision, double recall) {
    of_found_[found] = std::max(of_found_[found], precision);
    of_truth_[truth] = std::max(of_truth_[truth], recall);
  }
  void offer(std::size_t truth, std::size_t found, double score) {
    offer(truth, found, score, score);
  }

  double of_truth(std::size_t index) const { return of_truth_[index]; }
  double of_found(std::size_t index) const { return of_found_[index]; }
  double best() const { return std::ranges::max(of_truth_); }
  Agreement agreement() const { return agreement_of(mean(of_found_), mean(of_truth_)); }

 private:
  static double mean(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  }

  std::vector<double> of_truth_;
  std::vector<double> of_found_;
};

double shared_points(const Occurrence& a, const Occurrence& b) {
  if (a.back() < b.front() || b.back() < a.front()) return 0;
  double count = 0;
  auto other = b.begin();
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (i > 0 && a[i] == a[i - 1]) continue;
    while (other != b.end() && *other < a[i]) ++other;
    if (other != b.end() && *other == a[i]) ++count;
  }
  return count;
}

struct OccurrenceMatches {
  BestMatches by_f1;
  BestMatches by_cardinality;
};

OccurrenceMatches match_occurrences(const PointPattern& truth, const PointPattern& found) {
  OccurrenceMatches matches{{truth.size(), found.size()}, {truth.size(), found.size()}};
  for (std::size_t t = 0; t < truth.size(); ++t) {
    for (std::size_t f = 0; f < found.size(); ++f) {
      const double shared = shared_points(truth[t], found[f]);
      const auto true_size = static_cast<double>(truth[t].size());
      const auto found_size = static_cast<double>(found[f].size());
      matches.by_f1.offer(t, f, 2 * shared / (true_size + found_size));
      matches.by_cardinality.offer(t, f, shared / std::max(true_size, found_size));
    }
  }
  return matches;
}

}  // namespace

PatternScores score_patterns(std::span<const PointPattern> truth,
                             std::span<const PointPattern> found) {
  std::vector<std::optional<Match>> matches(found.size());
  if (truth.empty() || found.empty()) return {{}, {}, {}, matches};
  BestMatches three_layer(truth.size(), found.size());
  BestMatches establishment = three_layer;
  BestMatches occurrence = three_layer;
  std::vector<std::pair<std::size_t, std::size_t>> established;
  for (std::size_t t = 0; t < truth.size(); ++t) {
    for (std::size_t f = 0; f < found.size(); ++f) {
      const auto [by_f1, by_cardinality] = match_occurrences(truth[t], found[f]);
      const double f1 = by_f1.agreement().f1;
      if (f1 >= match_threshold && f1 > three_layer.of_found(f)) matches[f] = Match{t, f1};
      three_layer.offer(t, f, f1);
      establishment.offer(t, f, by_cardinality.best());
      if (by_cardinality.best() < establishment_threshold) continue;
      const Agreement all = by_cardinality.agreement();
      occurrence.offer(t, f, all.precision, all.recall);
      established.emplace_back(t, f);
    }
  }
  // As in mir_eval, a pattern counts once for each established pair that it is in.
  double precision = 0;
  double recall = 0;
  for (const auto& [t, f] : established) {
    precision += occurrence.of_found(f) / static_cast<double>(established.size());
    recall += occurrence.of_truth(t) / static_cast<double>(established.size());
  }
  return {three_layer.agreement(), establishment.agreement(), agreement_of(precision, recall),
          matches};
}

}  // namespace stretto::host
