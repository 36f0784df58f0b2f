#include "clustering/common/linkage/linkage.hpp"

namespace {

struct Ward : stretto::linkage::Linkage<stretto::linkage::Method::ward> {
  using Linkage::Linkage;

  static stretto::Description describe() {
    return {"ward", "1", "Joins the clusters that add the least variance"};
  }
};

}  // namespace

STRETTO_EXPORT(stretto::clustering<Ward>)
