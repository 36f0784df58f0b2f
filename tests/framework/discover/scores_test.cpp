#include "tasks/discover/scores.hpp"

#include "support/catch.hpp"

namespace stretto::host {
namespace {

// One point on each tick from `first`.
Occurrence run_of(std::int64_t first, std::int64_t count) {
  Occurrence points;
  for (std::int64_t i = 0; i < count; ++i) points.push_back({first + i, 60});
  return points;
}

void check_agreement(const Agreement& agreement, double precision, double recall) {
  CHECK(agreement.precision == Approx(precision));
  CHECK(agreement.recall == Approx(recall));
  CHECK(agreement.f1 == Approx(2 * precision * recall / (precision + recall)));
}

TEST_CASE("the truth agrees fully with itself, and not at all with nothing") {
  const std::vector<PointPattern> truth{{run_of(0, 4), run_of(10, 4)}, {run_of(20, 3)}};
  const PatternScores same = score_patterns(truth, truth);
  for (const Agreement& each : {same.three_layer, same.establishment, same.occurrence})
    check_agreement(each, 1, 1);
  CHECK(score_patterns(truth, {}).three_layer.f1 == 0);
  CHECK(score_patterns({}, truth).establishment.f1 == 0);
}

TEST_CASE("a worked example of the three scores") {
  // Three notes of one occurrence in two are found, beside a pattern that is wholly wrong.
  const std::vector<PointPattern> truth{{run_of(0, 4), run_of(10, 4)}};
  const std::vector<PointPattern> found{{run_of(0, 3)}, {run_of(50, 4)}};
  const PatternScores scores = score_patterns(truth, found);
  // Layer one is 6/7. Layer two has precision 6/7 and recall 3/7, so F1 4/7.
  check_agreement(scores.three_layer, 2.0 / 7, 4.0 / 7);
  check_agreement(scores.establishment, 0.375, 0.75);
  check_agreement(scores.occurrence, 0.75, 0.375);
}

TEST_CASE("a pattern below the threshold has no occurrence score") {
  const std::vector<PointPattern> truth{{run_of(0, 4)}};
  const std::vector<PointPattern> found{{run_of(2, 4)}};
  check_agreement(score_patterns(truth, found).establishment, 0.5, 0.5);
  CHECK(score_patterns(truth, found).occurrence.f1 == 0);
}

TEST_CASE("the occurrence score counts a true pattern once for each pattern that establishes it") {
  const std::vector<PointPattern> truth{{run_of(0, 4)}, {run_of(10, 4), run_of(20, 4)}};
  const std::vector<PointPattern> found{{run_of(0, 4)}, {run_of(0, 4)}, {run_of(10, 4)}};
  check_agreement(score_patterns(truth, found).occurrence, 1, (1 + 1 + 0.5) / 3);
}

TEST_CASE("a point listed twice adds to the size, but is shared once") {
  const std::vector<PointPattern> truth{{{{0, 60}, {0, 60}, {1, 60}}}};
  const std::vector<PointPattern> found{{run_of(0, 2)}};
  check_agreement(score_patterns(truth, found).three_layer, 0.8, 0.8);
}

}  // namespace
}  // namespace stretto::host
