#pragma once

#include <span>
#include <vector>

#include "plugin/instance.hpp"

namespace stretto::host {

class Metric : public Instance {
 public:
  explicit Metric(Setup setup);

  bool both_orders() const { return both_orders_; }

  // Empty if the metric needs no figures from the whole corpus.
  const std::vector<double>& initial_state() const { return initial_state_; }

  void accumulate(const stretto_block& block, std::span<double> state);
  void merge(std::span<double> state, std::span<const double> other);

  // A distance that is not finite throws PluginFailure, whose `row` is its index in the block.
  void distances(const stretto_block& block, std::span<const double> state,
                 std::span<double> distances);

 private:
  stretto_metric functions_;
  bool both_orders_ = false;
  std::vector<double> initial_state_;
};

}  // namespace stretto::host
