// A metric class has, beside what plugin.hpp asks for:
//
//   double distance(const PairSizes& sizes);
//   bool both_orders() const;   // optional: true if it reads PairSizes::yx
//
// One that needs figures from the whole corpus has these in place of that `distance`:
//
//   std::vector<double> initial_state() const;
//   void accumulate(const PairSizes& sizes, std::span<double> state);
//   void merge(std::span<double> state, std::span<const double> other);
//   double distance(const PairSizes& sizes, std::span<const double> state);
//
// abi/metric.h gives the contract of each.
#pragma once

#include "detail/adapter.hpp"

namespace stretto {

struct PairSizes {
  double x;
  double y;
  double xy;
  double yx;  // equals xy unless both_orders()
  bool same_piece;
};

namespace detail {

// Calls visit(index in the block, sizes) for each pair.
template <class Visit>
void for_each_pair(const stretto_block& block, Visit visit) {
  const double* backward = block.backward != nullptr ? block.backward : block.forward;
  for (std::uint64_t row = 0; row < block.row_count; ++row) {
    for (std::uint64_t column = 0; column < block.column_count; ++column) {
      const std::uint64_t at = row * block.column_count + column;
      visit(at, PairSizes{block.row_sizes[row], block.column_sizes[column], block.forward[at],
                          backward[at], block.first_row + row == block.first_column + column});
    }
  }
}

template <class T>
struct MetricInstance : Adapter<MetricInstance<T>, T> {
  using Base = Adapter<MetricInstance<T>, T>;
  static constexpr std::int32_t kind = STRETTO_METRIC;
  static constexpr bool has_state = requires { &T::initial_state; };

  std::vector<double> initial_state;
  stretto_metric_traits traits{};

  MetricInstance(const stretto_host* host, const Context& context) : Base(host, context) {
    if constexpr (has_state) initial_state = this->plugin.initial_state();
    traits = {sizeof(stretto_metric_traits), 0, initial_state.data(), initial_state.size()};
    if constexpr (requires { &T::both_orders; }) {
      traits.both_orders = this->plugin.both_orders() ? 1 : 0;
    }
  }

  static stretto_status distances(void* instance, const stretto_block* block, const double* state,
                                  double* distances) {
    return Base::guarded(instance, [&](auto& self) {
      [[maybe_unused]] const std::span figures(state, self.initial_state.size());
      for_each_pair(*block, [&](std::uint64_t at, const PairSizes& sizes) {
        if constexpr (has_state) {
          distances[at] = self.plugin.distance(sizes, figures);
        } else {
          distances[at] = self.plugin.distance(sizes);
        }
      });
    });
  }

  static stretto_status accumulate(void* instance, const stretto_block* block, double* state) {
    return Base::guarded(instance, [&](auto& self) {
      for_each_pair(*block, [&](std::uint64_t /*at*/, const PairSizes& sizes) {
        self.plugin.accumulate(sizes, std::span(state, self.initial_state.size()));
      });
    });
  }

  static stretto_status merge(void* instance, double* state, const double* other) {
    return Base::guarded(instance, [&](auto& self) {
      const std::size_t size = self.initial_state.size();
      self.plugin.merge(std::span(state, size), std::span(other, size));
    });
  }

  static const stretto_metric* functions() {
    static stretto_metric abi{
        sizeof(stretto_metric),
        [](void* instance) -> const stretto_metric_traits* { return &Base::self(instance).traits; },
        distances, nullptr, nullptr};
    if constexpr (has_state) {
      abi.accumulate = accumulate;
      abi.merge = merge;
    }
    return &abi;
  }
};

}  // namespace detail

template <class T>
constexpr detail::Exported<detail::MetricInstance<T>> metric{};

}  // namespace stretto
