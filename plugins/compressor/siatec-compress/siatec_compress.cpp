#include <stretto/compressor.hpp>

#include "compressor/common/tec/tec_compressor.hpp"

namespace {

struct SiatecCompress : stretto::tec::TecCompressor {
  static stretto::Description describe() {
    return {"siatec-compress", "1",
            "Covers a point set with repeated patterns that may share points (Meredith's "
            "SIATECCompress)",
            parameters()};
  }

  explicit SiatecCompress(const stretto::Context& context)
      : TecCompressor(context, stretto::tec::Algorithm::siatec_compress) {}
};

}  // namespace

STRETTO_EXPORT(stretto::compressor<SiatecCompress>)
