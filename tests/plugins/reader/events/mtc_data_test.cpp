#include "support/catch.hpp"
#include "support/data.hpp"
#include "support/plugins.hpp"

namespace stretto::test {
namespace {

TEST_CASE("MTC-ANN has its 360 melodies", "[data]") {
  REQUIRE(mtc_ann().size() == 360);
  Table melody = mtc_ann().at("NLB070078_01");
  CHECK(melody.rows() == 69);
  melody.resize(6);
  CHECK(column(melody, "onset") == Column{0, 120, 300, 360, 480, 600});
  CHECK(column(melody, "pitch") == Column{31, 31, 31, 32, 31, 27});
}

}  // namespace
}  // namespace stretto::test
