#include <rapidcheck.h>

#include <boost/multiprecision/cpp_int.hpp>
#include <limits>

#include "reader/common/score/score.hpp"
#include "reader/common/score/text.hpp"
#include "reading.hpp"

namespace stretto::test {
namespace {

using score::Fraction;

TEST_CASE("fractions agree with unbounded integers, on and off the common grid") {
  using Big = boost::multiprecision::int256_t;
  const auto top = rc::gen::resize(100, rc::gen::inRange<std::int64_t>(-100'000, 100'000));
  const auto bottom = rc::gen::element<std::int64_t>(1, 2, 3, 7, 11, 12, 960, 1000, 4096, 9973);
  REQUIRE(rc::check([&] {
    const std::int64_t a = *top, b = *bottom, c = *top, d = *bottom;
    const Fraction x(a, b), y(c, d);
    RC_ASSERT(x + y == Fraction(a * d + c * b, b * d));
    RC_ASSERT(x - y == Fraction(a * d - c * b, b * d));
    RC_ASSERT(x * y == Fraction(a * c, b * d));
    RC_ASSERT((x < y) == (a * d < c * b));
    if (c != 0) RC_ASSERT(x / y * y == x);
    const std::int64_t per_quarter = *rc::gen::element<std::int64_t>(1, 120, 1'000'000'000'039);
    const auto [ticks, exact] = x.in_ticks(per_quarter);
    const Big twice_error = 2 * (Big(ticks) * b - Big(a) * per_quarter);
    RC_ASSERT(bool(-b < twice_error && twice_error <= b));
    RC_ASSERT(exact == (twice_error == 0));
  }));
}

TEST_CASE("a fraction that does not fit is an error") {
  constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
  CHECK(Fraction(most) - Fraction(most - 1) == 1);
  CHECK_THROWS(Fraction(most) + 1);
  CHECK_THROWS(Fraction(most).in_ticks(2));
  CHECK_THROWS(Fraction(1, most) * Fraction(1, 2));
  CHECK_THROWS(Fraction(-most - 1, -1));
  CHECK_THROWS(Fraction(1, 0));
}

TEST_CASE("halves round up") {
  CHECK(Fraction(5, 2).in_ticks(1).ticks == 3);
  CHECK(Fraction(-5, 2).in_ticks(1).ticks == -2);
}

TEST_CASE("numbers and note names are read whole or not at all") {
  CHECK(score::fraction_of(" -0.25 ") == Fraction(-1, 4));
  CHECK(score::fraction_of("7/3") == Fraction(7, 3));
  CHECK(score::fraction_of(".5") == Fraction(1, 2));
  for (const char* text : {"", ".", "1/0", "1,5", "1.5x", "/2"}) CHECK(!score::fraction_of(text));
  CHECK(score::pitch_of_name("A0") == score::Pitch{0, 21});
  CHECK(score::pitch_of_name("B#3") == score::Pitch{22, 60});
  for (const char* name : {"Bb3", "B-3", "bf3", "B♭3"}) {
    CHECK(score::pitch_of_name(name) == score::Pitch{22, 58});
  }
  for (const char* name : {"", "H4", "C", "C4x"}) CHECK(!score::pitch_of_name(name));
}

TEST_CASE("metric weight follows the divisions of the bar") {
  const auto quavers = [](int beats, int unit) {
    const score::MetricWeights weights(score::meter_of(beats, unit));
    Column column;
    for (int i = 0; i < beats * 8 / unit; ++i) column.push_back(weights.at({i, 2}));
    return column;
  };
  CHECK(quavers(4, 4) == Column{64, 8, 16, 8, 32, 8, 16, 8});
  CHECK(quavers(3, 4) == Column{64, 16, 32, 16, 32, 16});
  CHECK(quavers(6, 8) == Column{64, 16, 16, 32, 16, 16});
  CHECK(quavers(12, 8) == Column{64, 8, 8, 16, 8, 8, 32, 8, 8, 16, 8, 8});
  CHECK(quavers(5, 8) == Column{64, 32, 32, 32, 32});
  CHECK(score::MetricWeights({4, 4}).at({1, 3}) == 4);
  CHECK(score::MetricWeights().at(0) == 0);
}

TEST_CASE("a score of too many notes is refused") {
  score::Score full;
  full.notes.resize(score::max_notes);
  CHECK_THROWS_WITH(full.add({}), ContainsSubstring("limit of 2000000 notes"));
}

}  // namespace
}  // namespace stretto::test
