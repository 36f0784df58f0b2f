#include "clustering/common/linkage/linkage.hpp"

namespace {

struct Average : stretto::linkage::Linkage<stretto::linkage::Method::average> {
  using Linkage::Linkage;

  static stretto::Description describe() {
    return {"average", "1", "Joins the clusters with the least mean distance (UPGMA)"};
  }
};

}  // namespace

STRETTO_EXPORT(stretto::clustering<Average>)
