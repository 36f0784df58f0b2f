#pragma once

#include <stretto/distances.hpp>
#include <vector>

#include "plugin/instance.hpp"

namespace stretto::host {

class Clustering : public Instance {
 public:
  using Instance::Instance;

  // It may overwrite the distances. The merges are checked to form one tree.
  std::vector<Merge> cluster(Distances distances);
};

}  // namespace stretto::host
