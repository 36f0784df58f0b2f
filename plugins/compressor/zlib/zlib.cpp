#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <stretto/compressor.hpp>

#include "compressor/common/recycler/recycler.hpp"

namespace {

using Bytes = std::span<const std::uint8_t>;

constexpr int raw_window_bits = -15;
constexpr int memory_level = 8;
constexpr std::uint64_t farthest_match = 32768 - 262;  // zlib keeps the rest for looking ahead
constexpr std::size_t chunk = std::size_t{1} << 15;
// Below this length, compressing a first piece again is quicker than copying zlib's state.
constexpr std::size_t worth_copying = 1024;

int checked(int status) {
  if (status == Z_MEM_ERROR) throw std::bad_alloc();
  if (status < 0) throw stretto::Error(std::string("zlib failed: ") + zError(status));
  return status;
}

class Deflater {
 public:
  Deflater(stretto::Host host, int level, stretto::Recycler& memory) : host_(host) {
    stream_.zalloc = stretto::Recycler::allocate<uInt>;
    stream_.zfree = stretto::Recycler::release;
    stream_.opaque = &memory;
    checked(deflateInit2(&stream_, level, Z_DEFLATED, raw_window_bits, memory_level,
                         Z_DEFAULT_STRATEGY));
  }
  Deflater(const Deflater&) = delete;
  Deflater& operator=(const Deflater&) = delete;
  ~Deflater() { deflateEnd(&stream_); }

  void start(Bytes bytes) {
    checked(deflateReset(&stream_));
    write(bytes);
  }

  void resume(Deflater& other) {
    deflateEnd(&stream_);
    checked(deflateCopy(&stream_, &other.stream_));
  }

  void write(Bytes bytes) {
    for (std::size_t done = 0; done < bytes.size(); done += chunk) {
      host_.stop_if_cancelled();
      stream_.next_in = bytes.data() + done;
      stream_.avail_in = static_cast<uInt>(std::min(chunk, bytes.size() - done));
      while (stream_.avail_in != 0) step(Z_NO_FLUSH);
    }
  }

  // The size of the whole stream.
  double finish() {
    stream_.avail_in = 0;
    while (step(Z_FINISH) != Z_STREAM_END) continue;
    return static_cast<double>(stream_.total_out);
  }

 private:
  int step(int flush) {
    stream_.next_out = discarded_.data();
    stream_.avail_out = chunk;
    return checked(deflate(&stream_, flush));
  }

  stretto::Host host_;
  z_stream stream_{};
  std::array<std::uint8_t, chunk> discarded_{};
};

class Zlib {
 public:
  using Piece = Bytes;

  static stretto::Description describe() {
    return {"zlib",
            std::string("1+zlib-") + zlibVersion(),
            "A raw Deflate stream, from zlib",
            {{"level", 9, "Effort, as in gzip", 1, 9}}};
  }

  explicit Zlib(const stretto::Context& context)
      : after_first_(context.host, static_cast<int>(context.integer("level")), memory_),
        deflater_(context.host, static_cast<int>(context.integer("level")), memory_) {}

  stretto::CompressorTraits traits() const { return {.window = farthest_match}; }

  double size(const stretto::Input& input) {
    deflater_.start(input.bytes());
    return deflater_.finish();
  }

  Piece prepare(const stretto::Input& input) { return input.bytes(); }

  void set_first(const Piece& first) {
    first_ = first;
    if (first.size() >= worth_copying) after_first_.start(first);
  }

  double size_pair(const Piece& second) {
    if (first_.size() >= worth_copying) {
      deflater_.resume(after_first_);
    } else {
      deflater_.start(first_);
    }
    deflater_.write(second);
    return deflater_.finish();
  }

 private:
  stretto::Recycler memory_;
  Deflater after_first_;
  Deflater deflater_;
  Bytes first_;
};

}  // namespace

STRETTO_EXPORT(stretto::compressor<Zlib>)
