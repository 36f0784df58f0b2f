#include "metric/common/ratios/ratios.hpp"

namespace {

using namespace stretto::ratios;

struct Cdm : Ordered {
  using Ordered::Ordered;

  static stretto::Description describe() {
    return {"cdm",
            "1",
            "Compression-based dissimilarity measure: C(xy) over C(x) + C(y)",
            {order_parameter()}};
  }

  double distance(const stretto::PairSizes& sizes) const {
    constexpr double identical = 0.5;
    const double apart = sizes.x + sizes.y;
    const double joint = joint_size(sizes);
    return apart == 0 && joint == 0 ? identical : share(joint, apart);
  }
};

}  // namespace

STRETTO_EXPORT(stretto::metric<Cdm>)
