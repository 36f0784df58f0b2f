#include "clustering/common/linkage/linkage.hpp"

namespace {

struct Complete : stretto::linkage::Linkage<stretto::linkage::Method::complete> {
  using Linkage::Linkage;

  static stretto::Description describe() {
    return {"complete", "1", "Joins the clusters whose farthest pieces are nearest"};
  }
};

}  // namespace

STRETTO_EXPORT(stretto::clustering<Complete>)
