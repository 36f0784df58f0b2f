// A metric turns sizes into a distance. This one is 0 where the longer piece contains the shorter.
// <stretto/metric.hpp> shows how to use figures from the whole corpus.
#include <algorithm>
#include <stretto/metric.hpp>

struct Containment {
  static stretto::Description describe() {
    // Change the version whenever the output changes: results record it.
    return {.name = "my-plugin",
            .version = "1",
            .summary = "The share of the smaller piece that the larger does not predict"};
  }

  double distance(const stretto::PairSizes& sizes) const {
    const auto [smaller, larger] = std::minmax(sizes.x, sizes.y);
    return smaller > 0 ? (sizes.xy - larger) / smaller : 0;
  }
};

STRETTO_EXPORT(stretto::metric<Containment>)
