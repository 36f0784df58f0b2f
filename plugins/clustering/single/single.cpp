#include "clustering/common/linkage/linkage.hpp"

namespace {

struct Single : stretto::linkage::Linkage<stretto::linkage::Method::single> {
  using Linkage::Linkage;

  static stretto::Description describe() {
    return {"single", "1", "Joins the clusters whose nearest pieces are nearest"};
  }
};

}  // namespace

STRETTO_EXPORT(stretto::clustering<Single>)
