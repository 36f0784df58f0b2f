#include <lzma.h>

#include <algorithm>
#include <array>
#include <bit>
#include <stretto/compressor.hpp>

namespace {

constexpr std::size_t largest_dictionary = std::size_t{1} << 23;  // that of preset 6
constexpr std::size_t chunk = std::size_t{1} << 15;

struct Stream {
  lzma_stream state = LZMA_STREAM_INIT;

  Stream() = default;
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() { lzma_end(&state); }
};

lzma_ret checked(lzma_ret status) {
  if (status == LZMA_MEM_ERROR) throw std::bad_alloc();
  if (status != LZMA_OK && status != LZMA_STREAM_END) {
    throw stretto::Error("liblzma failed with code " + std::to_string(status));
  }
  return status;
}

class Lzma {
 public:
  static stretto::Description describe() {
    return {"lzma",
            std::string("1+liblzma-") + lzma_version_string(),
            "A raw LZMA1 stream, from liblzma",
            {{"preset", 6, "Effort, as in xz", 0, 9}}};
  }

  explicit Lzma(const stretto::Context& context) : host_(context.host) {
    lzma_lzma_preset(&options_, static_cast<std::uint32_t>(context.integer("preset")));
  }

  stretto::CompressorTraits traits() const { return {.window = largest_dictionary}; }

  double size(const stretto::Input& input) {
    lzma_stream& stream = start(input.bytes().size());
    stream.next_in = input.bytes().data();
    for (lzma_ret status = LZMA_OK; status != LZMA_STREAM_END;) {
      host_.stop_if_cancelled();
      const std::size_t left = input.bytes().size() - stream.total_in;
      stream.avail_in = std::min(left, chunk);
      stream.next_out = discarded_.data();
      stream.avail_out = discarded_.size();
      status = checked(lzma_code(&stream, left <= chunk ? LZMA_FINISH : LZMA_RUN));
    }
    return static_cast<double>(stream.total_out);
  }

 private:
  // Clearing the tables of a full-sized dictionary would take longer than compressing a piece.
  // liblzma keeps a stream's memory only while its dictionary stays the same size.
  lzma_stream& start(std::size_t length) {
    const std::size_t fitted = std::bit_ceil(std::clamp(length, chunk, largest_dictionary));
    options_.dict_size = static_cast<std::uint32_t>(fitted);
    const std::array<lzma_filter, 2> filters{
        {{LZMA_FILTER_LZMA1, &options_}, {LZMA_VLI_UNKNOWN, nullptr}}};
    lzma_stream& stream = streams_[std::countr_zero(fitted)].state;
    checked(lzma_raw_encoder(&stream, filters.data()));
    return stream;
  }

  stretto::Host host_;
  lzma_options_lzma options_{};
  std::array<Stream, std::bit_width(largest_dictionary)> streams_;
  std::array<std::uint8_t, chunk> discarded_{};
};

}  // namespace

STRETTO_EXPORT(stretto::compressor<Lzma>)
