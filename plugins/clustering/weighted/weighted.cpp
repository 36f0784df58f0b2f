#include "clustering/common/linkage/linkage.hpp"

namespace {

struct Weighted : stretto::linkage::Linkage<stretto::linkage::Method::weighted> {
  using Linkage::Linkage;

  static stretto::Description describe() {
    return {"weighted", "1", "As average, but a cluster's two halves count equally (WPGMA)"};
  }
};

}  // namespace

STRETTO_EXPORT(stretto::clustering<Weighted>)
