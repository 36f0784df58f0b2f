// Plugins that fail in the ways that a host must survive.
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <stretto/clustering.hpp>
#include <stretto/compressor.hpp>
#include <stretto/metric.hpp>

namespace {

// The size of an input is a checksum of it. An input of `length` points sets off the fault.
class Faulty {
 public:
  static stretto::Description describe() {
    return {"faulty",
            "1",
            "Fails on purpose",
            {{"fault", "none", "", 0, 0, {"none", "throw", "nan", "crash", "hang"}},
             {"length", 0, ""},
             {"microseconds", 0, "How long each pair takes"}}};
  }

  explicit Faulty(const stretto::Context& context)
      : fault_(context.string("fault")),
        length_(static_cast<std::size_t>(context.integer("length"))),
        microseconds_(static_cast<useconds_t>(context.integer("microseconds"))) {}

  stretto::CompressorTraits traits() const { return {.input = stretto::InputKind::sequence}; }
  double size(const stretto::Input& input) { return size_of({}, input); }

  using Piece = stretto::Input;
  Piece prepare(const stretto::Input& input) { return input; }
  void set_first(const Piece& first) { first_ = first; }
  double size_pair(const Piece& second) {
    if (microseconds_ > 0) usleep(microseconds_);
    return size_of(first_, second);
  }

 private:
  double size_of(const Piece& first, const Piece& second) const {
    if (first.rows() + second.rows() == length_) {
      if (fault_ == "throw") throw std::runtime_error("planted fault");
      if (fault_ == "nan") return NAN;
      if (fault_ == "crash") std::raise(SIGSEGV);
      while (fault_ == "hang") sleep(1);
    }
    std::uint32_t checksum = 0;
    for (const Piece* piece : {&first, &second}) {
      for (const std::int64_t value : piece->values()) {
        checksum = checksum * 31 + static_cast<std::uint32_t>(value);
      }
    }
    return 1 + checksum % 997;
  }

  std::string fault_;
  std::size_t length_;
  useconds_t microseconds_;
  Piece first_;
};

struct NanMetric {
  static stretto::Description describe() { return {"nan-metric", "1", "Fails on purpose"}; }
  double distance(const stretto::PairSizes& sizes) { return sizes.same_piece ? 0 : NAN; }
};

struct NoTree {
  static stretto::Description describe() { return {"no-tree", "1", "Fails on purpose"}; }
  void cluster(stretto::Distances /*distances*/, std::span<stretto::Merge> merges) {
    for (stretto::Merge& merge : merges) merge = {0, 1, 0, 2};
  }
};

}  // namespace

STRETTO_EXPORT(stretto::compressor<Faulty>, stretto::metric<NanMetric>, stretto::clustering<NoTree>)
