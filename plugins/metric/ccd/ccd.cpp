#include <array>
#include <limits>

#include "metric/common/ratios/ratios.hpp"

namespace {

using namespace stretto::ratios;

struct Ccd : Ordered {
  using Ordered::Ordered;

  static stretto::Description describe() {
    return {"ccd",
            "1",
            "Corpus compression distance: NCD rescaled to run from 0 to 1",
            {order_parameter()}};
  }

  enum Figure { least, greatest };

  std::vector<double> initial_state() const {
    return {std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
  }

  void accumulate(const stretto::PairSizes& sizes, std::span<double> state) const {
    if (sizes.same_piece) return;
    const double distance = ncd(sizes);
    merge(state, std::array{distance, distance});
  }

  void merge(std::span<double> state, std::span<const double> other) const {
    state[least] = std::min(state[least], other[least]);
    state[greatest] = std::max(state[greatest], other[greatest]);
  }

  double distance(const stretto::PairSizes& sizes, std::span<const double> state) const {
    if (state[greatest] < state[least]) return 0;  // a corpus of one piece
    const double scaled = share(ncd(sizes) - state[least], state[greatest] - state[least]);
    // A piece's distance to itself had no part in the range, so it may lie outside.
    return sizes.same_piece ? std::clamp(scaled, 0.0, 1.0) : scaled;
  }
};

}  // namespace

STRETTO_EXPORT(stretto::metric<Ccd>)
