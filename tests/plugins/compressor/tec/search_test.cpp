// The plugins choose a search by the size of the input. Here each is made to run on any size.
#include <hwy/targets.h>

#include "compressor/common/tec/encoder.hpp"
#include "generators.hpp"
#include "support/catch.hpp"

namespace stretto::test {
namespace {

template <class Search>
std::vector<tec::Tec> tecs_by(const plain::Set& set, const plain::TecRules& rules) {
  const host::InputBuffer input = input_of_set(set);
  tec::PointSet points;
  points.assign(input.view().values(), input.view().column_count());
  tec::Progress progress;
  progress.start(
      points, rules.siatec_compress ? tec::Algorithm::siatec_compress : tec::Algorithm::cosiatec);
  tec::Contest contest;
  contest.assign(points, rules.segment ? tec::Region::segment : tec::Region::box,
                 rules.min_compactness);
  Search search;
  search.start(points, progress, {});
  std::vector<tec::Tec> tecs;
  while (progress.uncovered.size() >= 4) {
    contest.start_round();
    search.run_round(contest);
    if (!contest.has_winner()) break;
    progress.cover(points, tecs.emplace_back(contest.winner()));
  }
  return tecs;
}

// A last point, far from the rest, is in no TEC. It does make the keys sparse, or too wide to pack.
plain::Set with_outlier(plain::Set points, std::int64_t value) {
  if (!points.empty()) points.emplace(points.begin()->size(), value);
  return points;
}

TEST_CASE("The search by lists finds the TECs that the definitions give") {
  CHECK(rc::check([] {
    const plain::TecRules rules = any_rules();
    const plain::Set points = any_set(40);
    const std::vector<plain::Vector> rows(points.begin(), points.end());
    std::vector<plain::Occurrences> found;
    for (const auto& [pattern, anchors] : tecs_by<tec::ListSearch>(points, rules)) {
      found.emplace_back();
      for (const tec::Point anchor : anchors) {
        plain::Set& occurrence = found.back().emplace_back();
        for (const tec::Point point : pattern) {
          occurrence.insert(plain::moved(rows[point], rows[pattern[0]], rows[anchor]));
        }
      }
    }
    RC_ASSERT(found == plain::cover(points, rules).tecs);
  }));
}

TEST_CASE("The searches agree, on every instruction set") {
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  CHECK(rc::check([&] {
    const plain::TecRules rules = any_rules();
    const plain::Set points = any_set(330);
    RC_PRE(points.size() <= tec::BitsetSearch::capacity);
    hwy::SetSupportedTargetsForTest(*rc::gen::elementOf(targets));
    RC_ASSERT(tecs_by<tec::BitsetSearch>(points, rules) == tecs_by<tec::ListSearch>(points, rules));
  }));
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("The TECs do not depend on how widely the values range") {
  CHECK(rc::check([] {
    const plain::TecRules rules = any_rules();
    const plain::Set points = any_set(200);
    const plain::Set wide = with_outlier(points, *rc::gen::element<std::int64_t>(20011, INT64_MAX));
    const std::vector<tec::Tec> expected = tecs_by<tec::BitsetSearch>(points, rules);
    RC_ASSERT(tecs_by<tec::BitsetSearch>(wide, rules) == expected);
    RC_ASSERT(tecs_by<tec::ListSearch>(wide, rules) == expected);
  }));

  for (const std::uint64_t seed : {1, 2, 3}) {
    const plain::Set points = repetitive_set(seed, 900, 2);
    CHECK(tecs_by<tec::ListSearch>(with_outlier(points, INT64_MAX), {}) ==
          tecs_by<tec::ListSearch>(points, {}));
  }
}

TEST_CASE("An encoder that was interrupted can be used again") {
  const host::InputBuffer input = input_of_set(repetitive_set(1, 900, 2));
  const auto saving = [&](tec::Encoder& encoder) {
    std::size_t total = 0;
    encoder.start(input.view().values(), 2);
    while (encoder.advance()) total += encoder.saving();
    return total;
  };
  int polls_left = GENERATE(1, 3, 20);
  stretto_host host{};
  host.host_data = &polls_left;
  host.cancelled = [](const stretto_host* self) -> std::int32_t {
    return --*static_cast<int*>(self->host_data) == 0 ? 1 : 0;
  };
  tec::Encoder interrupted({}, Host(&host));
  CHECK_THROWS_AS(saving(interrupted), Cancelled);
  tec::Encoder fresh({}, {});
  CHECK(saving(interrupted) == saving(fresh));
}

}  // namespace
}  // namespace stretto::test
