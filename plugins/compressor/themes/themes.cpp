#include <stretto/compressor.hpp>

#include "attributes.hpp"
#include "code.hpp"
#include "search.hpp"

namespace stretto::themes {
namespace {

class Themes {
 public:
  static Description describe() {
    return {
        "themes",
        "1",
        "The few melodies and sections that shorten a piece's description most",
        {{"most", 12, "The greatest number of themes", 0, 1000},
         {"selectivity", 1.0,
          "Scales what each theme after the first must save: lower it for a longer list", 0, 100}}};
  }

  explicit Themes(const Context& context)
      : host_(context.host),
        limits_{static_cast<std::size_t>(context.integer("most")), context.real("selectivity")} {}

  CompressorTraits traits() const {
    return {.input = InputKind::set,
            .unit = Unit::bits,
            .longest_input = 1'000'000,
            .columns = {{"onset", "pitch"}, {"duration", "voice"}}};
  }

  double size(const Input& input) const {
    const Score score = score_of(input);
    return description_length(score, find_themes(score, limits_, host_)) + attributes_length(input);
  }

  std::vector<Pattern> patterns(const Input& input, const Table& /*notes*/) const {
    const Score score = score_of(input);
    std::vector<Pattern> patterns;
    for (const Theme& theme : find_themes(score, limits_, host_)) {
      patterns.push_back({theme.saving, {}});
      for (const std::vector<Index>& statement : statements_of(score, theme)) {
        std::vector<std::uint64_t>& rows = patterns.back().occurrences.emplace_back();
        for (const Index note : statement) rows.push_back(score.notes[note].row);
      }
    }
    return patterns;
  }

 private:
  Host host_;
  Limits limits_;
};

}  // namespace
}  // namespace stretto::themes

STRETTO_EXPORT(stretto::compressor<stretto::themes::Themes>)
