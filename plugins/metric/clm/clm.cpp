#include "metric/common/ratios/ratios.hpp"

namespace {

using namespace stretto::ratios;

struct Clm : Ordered {
  using Ordered::Ordered;

  static stretto::Description describe() {
    return {"clm",
            "1",
            "Chen-Li metric: the share of C(xy) that the pieces do not have in common",
            {order_parameter()}};
  }

  double distance(const stretto::PairSizes& sizes) const {
    const double joint = joint_size(sizes);
    const double common = sizes.x + sizes.y - joint;
    return share(joint - common, joint);
  }
};

}  // namespace

STRETTO_EXPORT(stretto::metric<Clm>)
