// Humdrum files with **kern spines.
#include <optional>
#include <stretto/reader.hpp>
#include <utility>

#include "reader/common/score/text.hpp"
#include "work.hpp"

namespace stretto::kern {
namespace {

// Some editions line spines up with extra tabs, so empty fields do not count.
void split_fields(std::string_view line, std::vector<std::string_view>& tokens) {
  tokens.clear();
  while (!line.empty()) {
    const std::string_view token = score::trimmed(score::take_until(line, '\t'));
    if (!token.empty()) tokens.push_back(token);
    score::check_limit(tokens.size(), score::max_voices, "spines");
  }
}

class KernReader {
 public:
  static Description describe() {
    return {"kern", "1", "Humdrum **kern", score::policy_parameters()};
  }
  static std::vector<std::string> extensions() { return {"krn", "kern"}; }

  explicit KernReader(const Context& context)
      : host_(context.host), policy_(score::policy_of(context)) {}

  bool recognises(const File& file) {
    score::Lines lines(score::without_bom(file.content.substr(0, 1 << 14)));
    for (std::string_view line; lines.next(line);) {
      if (line.empty() || line.starts_with("!!")) continue;
      return line.starts_with("**") && line.find("**kern") != std::string_view::npos;
    }
    return false;
  }

  void read(const File& file, PieceSink& pieces) {
    // A piece is held back until it is known whether another follows.
    std::optional<Table> held;
    std::optional<Work> work;
    std::size_t count = 0;
    std::string_view title;
    const auto put_held = [&](bool is_one_of_several) {
      if (is_one_of_several) held->set_property("local_id", std::to_string(count));
      pieces.put(*held);
    };
    const auto name_held = [&] {
      if (!title.empty()) held->set_property("title", score::valid_utf8(std::exchange(title, {})));
    };

    std::vector<std::string_view> tokens;
    score::Lines lines(score::text_of(file.content));
    for (std::string_view line; lines.next(line);) try {
        if (lines.number() % 4096 == 0) host_.stop_if_cancelled();
        line = score::trimmed(line);
        if (line.starts_with("!!!OTL") && title.empty()) {
          score::take_until(line, ':');
          title = score::trimmed(line);
          continue;
        }
        if (line.empty() || line.front() == '!') continue;
        split_fields(line, tokens);
        if (!work) {
          if (!line.starts_with("**"))
            throw Error("expected **kern, not " + score::in_quotes(line));
          if (held) put_held(true);
          work.emplace(tokens.size());
        }
        work->read(tokens);
        if (!work->has_ended()) continue;
        held = table_of(std::move(*work).finish(policy_), policy_, file.ticks_per_quarter);
        work.reset();
        ++count;
        name_held();
      } catch (const Error& error) {
        throw score::error_at_line(lines.number(), error.what());
      }
    if (work) throw score::error_at_line(lines.number(), "the file ends before *- ends its spines");
    if (!held) throw Error("there is no **kern spine");
    if (held->property("title").empty()) name_held();
    put_held(count > 1);
  }

 private:
  Host host_;
  score::Policy policy_;
};

}  // namespace
}  // namespace stretto::kern

STRETTO_EXPORT(stretto::reader<stretto::kern::KernReader>)
