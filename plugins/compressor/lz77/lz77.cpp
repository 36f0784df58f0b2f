#include <algorithm>
#include <stretto/compressor.hpp>

namespace {

class Lz77 {
 public:
  static stretto::Description describe() {
    return {
        "lz77",
        "0",
        "Copies runs of points from earlier in the input",
        {{"window", 0, "Points in the dictionary and lookahead together; 0 for no limit", 0, 1e6},
         {"lookahead", 10, "One more than the longest match", 1, 1e6},
         {"cost", "characters", "The unit of size", 0, 0, {"characters"}}}};
  }

  explicit Lz77(const stretto::Context& context)
      : window_(context.integer("window")), lookahead_(context.integer("lookahead")) {
    if (window_ != 0 && window_ <= lookahead_) {
      throw stretto::Error("the window must be larger than the lookahead").in("window");
    }
  }

  stretto::CompressorTraits traits() const {
    return {.input = stretto::InputKind::sequence,
            .unit = stretto::Unit::characters,
            .window = static_cast<std::uint64_t>(window_)};
  }

  double size(const stretto::Input& input) {
    const auto width = static_cast<std::int64_t>(input.column_count());
    const std::int64_t nulls = window_ == 0 ? 0 : window_ - lookahead_;
    const std::int64_t end = nulls + static_cast<std::int64_t>(input.rows());
    text_.assign(nulls * width, 0);
    text_.insert(text_.end(), input.values().begin(), input.values().end());
    const auto point = [&](std::int64_t row) { return text_.begin() + row * width; };
    double total = 0;
    for (std::int64_t at = nulls; at < end;) {
      const std::int64_t limit = std::min(lookahead_ - 1, end - at - 1);
      std::int64_t pointer = 0;
      std::int64_t length = 0;
      for (std::int64_t i = 0; i < (window_ == 0 ? at : nulls); ++i) {
        const std::int64_t from = window_ == 0 ? at - 1 - i : at - nulls + i;
        std::int64_t run = 0;
        while (run < limit && std::equal(point(at + run), point(at + run + 1), point(from + run)))
          ++run;
        if (run > length) {
          length = run;
          pointer = window_ == 0 ? i + 1 : i;
        }
      }
      total += stretto::characters(pointer) + stretto::characters(length);
      for (std::int64_t i = 0; i < width; ++i) total += stretto::characters(point(at + length)[i]);
      at += length + 1;
    }
    return total;
  }

 private:
  std::int64_t window_;
  std::int64_t lookahead_;
  std::vector<std::int64_t> text_;
};

}  // namespace

STRETTO_EXPORT(stretto::compressor<Lz77>)
