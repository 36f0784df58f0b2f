#include <stretto/compressor.hpp>

#include "compressor/common/tec/tec_compressor.hpp"

namespace {

struct Cosiatec : stretto::tec::TecCompressor {
  static stretto::Description describe() {
    return {"cosiatec", "1", "Partitions a point set into repeated patterns (Meredith's COSIATEC)",
            parameters()};
  }

  explicit Cosiatec(const stretto::Context& context)
      : TecCompressor(context, stretto::tec::Algorithm::cosiatec) {}
};

}  // namespace

STRETTO_EXPORT(stretto::compressor<Cosiatec>)
