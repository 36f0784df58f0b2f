// What the metrics that are ratios of sizes share.
#pragma once

#include <algorithm>
#include <stretto/metric.hpp>

namespace stretto::ratios {

// The parameter `order`, which says what C(xy) means.
class Ordered {
 public:
  static Parameter order_parameter() {
    return {.name = "order",
            .default_value = "both",
            .help = "Average C(xy) and C(yx), or put only the row's piece first",
            .choices = {"both", "forward"}};
  }

  explicit Ordered(const Context& context) : both_orders_(context.string("order") == "both") {}

  bool both_orders() const { return both_orders_; }

 private:
  bool both_orders_;
};

inline double joint_size(const PairSizes& sizes) { return (sizes.xy + sizes.yx) / 2; }

// Of a whole that costs nothing, any part that costs something is all.
inline double share(double part, double whole) {
  if (whole > 0) return part / whole;
  return part > 0 ? 1 : 0;
}

inline double ncd(const PairSizes& sizes) {
  return share(joint_size(sizes) - std::min(sizes.x, sizes.y), std::max(sizes.x, sizes.y));
}

}  // namespace stretto::ratios
