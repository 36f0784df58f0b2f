// A clustering class has, beside what plugin.hpp asks for:
//
//   void cluster(stretto::Distances distances, std::span<stretto::Merge> merges);
//
// abi/clustering.h gives its contract.
#pragma once

#include "detail/adapter.hpp"
#include "distances.hpp"

namespace stretto {
namespace detail {

template <class T>
struct ClusteringInstance : Adapter<ClusteringInstance<T>, T> {
  using Base = Adapter<ClusteringInstance<T>, T>;
  using Base::Base;
  static constexpr std::int32_t kind = STRETTO_CLUSTERING;

  static stretto_status cluster(void* instance, std::uint64_t piece_count, double* distances,
                                stretto_merge* merges) {
    return Base::guarded(instance, [&](auto& self) {
      self.plugin.cluster(Distances(piece_count, distances), std::span(merges, piece_count - 1));
    });
  }

  static const stretto_clustering* functions() {
    static const stretto_clustering abi{sizeof(stretto_clustering), cluster};
    return &abi;
  }
};

}  // namespace detail

template <class T>
constexpr detail::Exported<detail::ClusteringInstance<T>> clustering{};

}  // namespace stretto
