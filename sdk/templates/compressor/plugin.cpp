// A compressor gives the size of an input. This one predicts each byte from the one before, and
// counts the bits that an ideal code would spend. <stretto/compressor.hpp> lists all it could add.
#include <cmath>
#include <stretto/compressor.hpp>
#include <vector>

class ByteModel {
 public:
  static stretto::Description describe() {
    // Change the version whenever the output changes: the cache depends on it.
    return {.name = "my-plugin",
            .version = "1",
            .summary = "Predicts each byte from the one before",
            .parameters = {{"prior", 0.02, "The count that an unseen byte starts with", 1e-6, 1}}};
  }

  explicit ByteModel(const stretto::Context& context) : prior_(context.real("prior")) {}

  stretto::CompressorTraits traits() const { return {.unit = stretto::Unit::bits}; }

  double size(const stretto::Input& input) {
    contexts_.assign(256, {});
    double bits = 0;
    std::uint8_t previous = 0;
    for (const std::uint8_t byte : input.bytes()) {
      Counts& counts = contexts_[previous];
      bits += std::log2((counts.total++ + 256 * prior_) / (counts.of[byte]++ + prior_));
      previous = byte;
    }
    return bits;
  }

 private:
  struct Counts {
    std::uint32_t total;
    std::uint32_t of[256];
  };

  // Each thread has an instance of its own. Keep state in members, never in statics.
  double prior_;
  std::vector<Counts> contexts_;
};

STRETTO_EXPORT(stretto::compressor<ByteModel>)
