#include "plugin/metric.hpp"

#include <fmt/format.h>

#include <cmath>

#include "plugin/broken_contract.hpp"

namespace stretto::host {

Metric::Metric(Setup setup)
    : Instance(std::move(setup)), functions_(copy_sized<stretto_metric>(plugin().abi.functions)) {
  if (functions_.traits == nullptr) return;
  const auto traits = copy_sized<stretto_metric_traits>(ask(functions_.traits));
  both_orders_ = traits.both_orders != 0;
  if (traits.state_size == 0) return;
  if (traits.initial_state == nullptr || functions_.accumulate == nullptr ||
      functions_.merge == nullptr) {
    blame("it has a state, but lacks initial_state, accumulate or merge");
  }
  initial_state_.assign(traits.initial_state, traits.initial_state + traits.state_size);
}

void Metric::accumulate(const stretto_block& block, std::span<double> state) {
  call(functions_.accumulate, &block, state.data());
}

void Metric::merge(std::span<double> state, std::span<const double> other) {
  call(functions_.merge, state.data(), other.data());
}

void Metric::distances(const stretto_block& block, std::span<const double> state,
                       std::span<double> distances) {
  std::ranges::fill(distances, NAN);
  call(functions_.distances, &block, state.data(), distances.data());
  const auto bad = std::ranges::find_if(distances, [](double d) { return !std::isfinite(d); });
  if (bad != distances.end()) {
    const std::string cause = fmt::format("it gave the distance {}", *bad);
    throw BrokenContract(PluginFailure(at(setup().place(), plugin().title + " failed: " + cause),
                                       cause, bad - distances.begin()));
  }
}

}  // namespace stretto::host
