#include "metric/common/ratios/ratios.hpp"

namespace {

using namespace stretto::ratios;

struct Ncd : Ordered {
  using Ordered::Ordered;

  static stretto::Description describe() {
    return {"ncd", "1", "Normalised compression distance", {order_parameter()}};
  }

  double distance(const stretto::PairSizes& sizes) const { return ncd(sizes); }
};

}  // namespace

STRETTO_EXPORT(stretto::metric<Ncd>)
