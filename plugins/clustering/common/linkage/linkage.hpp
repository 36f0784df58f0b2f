// Agglomerative clustering in quadratic time.
#pragma once

#include <stretto/clustering.hpp>

namespace stretto::linkage {

enum class Method { single, complete, average, weighted, ward };

// Overwrites the distances. Merges come by rising height, each with its lower cluster on the left.
void link(Method method, Distances distances, std::span<Merge> merges, const Host& host);

// All of a linkage plugin but its description.
template <Method method>
class Linkage {
 public:
  explicit Linkage(const Context& context) : host_(context.host) {}

  void cluster(Distances distances, std::span<Merge> merges) const {
    link(method, distances, merges, host_);
  }

 private:
  Host host_;
};

}  // namespace stretto::linkage
