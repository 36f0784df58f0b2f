#include "reader/mtc/lines.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <string>

#include "reader/common/score/limits.hpp"
#include "reader/common/score/text.hpp"

namespace stretto::mtc {
namespace {

constexpr std::size_t mebibyte = 1U << 20U;
constexpr std::size_t max_line = 16 * mebibyte;
// A whole collection is one file, so the limit on its unpacked size grows with what is read.
// MTCFeatures packs about nine to one.
constexpr std::size_t max_expansion = 32;
constexpr std::size_t expansion_allowance = 4 * mebibyte;

using Visitor = std::function<void(std::string_view, std::size_t)>;

class LineSplitter {
 public:
  explicit LineSplitter(const Visitor& visit) : visit_(visit) {}

  void feed(std::string_view text) {
    for (;;) {
      const std::size_t end = text.find('\n');
      const std::string_view part = text.substr(0, end);
      if (line_.size() + part.size() > max_line) {
        throw score::error_at_line(number_, "it is longer than the limit of " +
                                                std::to_string(max_line / mebibyte) + " MiB");
      }
      line_ += part;
      if (end == std::string_view::npos) return;
      end_line();
      text.remove_prefix(end + 1);
    }
  }

  void end_line() {
    visit_(line_, number_++);
    line_.clear();
  }

 private:
  const Visitor& visit_;
  std::string line_;
  std::size_t number_ = 1;
};

struct GzipStream : z_stream {
  GzipStream() : z_stream{} {
    if (inflateInit2(this, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  GzipStream(const GzipStream&) = delete;
  GzipStream& operator=(const GzipStream&) = delete;
  ~GzipStream() { inflateEnd(this); }
};

void unpack(std::string_view packed, Host host, LineSplitter& lines) {
  GzipStream stream;
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  std::string block(mebibyte / 4, '\0');
  for (std::size_t unpacked = 0;;) {
    host.stop_if_cancelled();
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = static_cast<uInt>(block.size());
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) throw Error("the gzip data is truncated");
    if (status != Z_OK && status != Z_STREAM_END) {
      throw Error("the gzip data is damaged: " +
                  std::string(stream.msg != nullptr ? stream.msg : zError(status)));
    }
    const std::size_t size = block.size() - stream.avail_out;
    unpacked += size;
    if (unpacked > expansion_allowance + max_expansion * (packed.size() - stream.avail_in)) {
      throw Error("the gzip data unpacks to more than the limit of " +
                  std::to_string(max_expansion) +
                  " times its size; if it is sound, unpack it first");
    }
    lines.feed({block.data(), size});
    if (status != Z_STREAM_END) continue;
    if (stream.avail_in == 0) return;
    inflateReset(&stream);  // gzip files may be joined end to end
  }
}

}  // namespace

void for_each_line(std::string_view content, Host host, const Visitor& visit) {
  score::check_limit(content.size(), score::max_file_bytes, "bytes in a file");
  LineSplitter lines(visit);
  if (content.starts_with("\x1F\x8B")) {
    unpack(content, host, lines);
  } else {
    lines.feed(content);
  }
  lines.end_line();
}

}  // namespace stretto::mtc
