// ABC 2.1 tunebooks.
#include <algorithm>
#include <map>
#include <stretto/reader.hpp>

#include "reader/common/score/text.hpp"
#include "tune.hpp"

namespace stretto::abc {
namespace {

// Tells music from the free text that may lie between tunes: it has barlines and no words.
bool looks_like_music(std::string_view line) {
  if (line.find('|') == line.npos || line.front() == '%' || field_of(line)) return false;
  bool has_note = false;
  char closer = 0;
  for (const char sign : line) {
    if (closer != 0 ? sign == closer : sign == '"' || sign == '!') {
      closer = closer != 0 ? '\0' : sign;
    } else if (closer == 0) {
      if (sign >= 'h' && sign <= 't') return false;
      has_note |= score::step_of(sign).has_value();
    }
  }
  return has_note;
}

// Divides a file into its header, tunes and free text. It borrows the file's text.
class Tunebook {
 public:
  Tunebook(const File& file, const score::Policy& policy, PieceSink& pieces)
      : policy_(policy),
        ticks_per_quarter_(file.ticks_per_quarter),
        pieces_(pieces),
        is_lone_tune_(file.content.find("X:") == std::string_view::npos) {}

  void read_line(std::string_view line, std::size_t number) {
    if (line.starts_with("%%begin")) is_in_block_ = true;
    if (line.starts_with("%%end") || line.starts_with("X:")) is_in_block_ = false;
    if (is_in_block_) return;
    const std::optional<Field> field = field_of(line);
    if (field && field->name == 'X') start_tune(field->value);
    if (line.empty()) {
      is_in_tune_ = false;
      return;
    }
    if (count_ == 0 && is_lone_tune_ && field && line.front() != '%') start_tune({});
    if (is_in_tune_) last_line_ = number;
    guarded(number, [&] {
      if (is_in_tune_) {
        if (tune_) tune_->read_line(line);
      } else if (count_ == 0 && field) {
        apply(*field, file_style_);
      } else if (tune_ && looks_like_music(line)) {
        throw Error("music follows the blank line that ends the tune; remove that, or add X:");
      } else if (count_ == 0 && looks_like_music(line)) {
        pieces_.reject(score::error_at_line(number, "music comes before any X:").what());
      }
    });
  }

  void finish() {
    if (count_ == 0) throw Error("there is no tune, which would start with X:");
    finish_tune();
  }

 private:
  template <class Step>
  void guarded(std::size_t line, Step step) {
    try {
      step();
    } catch (const Error& error) {
      if (count_ == 0) throw score::error_at_line(line, error.what());
      tune_.reset();
      pieces_.reject("tune " + id_ + ", " + score::error_at_line(line, error.what()).what());
    }
  }

  void start_tune(std::string_view number) {
    finish_tune();
    ++count_;
    // Books that were pasted together repeat their numbers.
    id_ = number.empty() ? std::to_string(count_) : score::valid_utf8(number);
    if (const std::size_t uses = ++id_uses_[id_]; uses > 1)
      id_.append("-").append(std::to_string(uses));
    tune_.emplace(file_style_);
    is_in_tune_ = true;
  }

  void finish_tune() {
    std::optional<Table> table;
    if (tune_) guarded(last_line_, [&] { table = tune_->finish(policy_, ticks_per_quarter_); });
    tune_.reset();
    if (!table) return;
    table->set_property("local_id", id_);
    pieces_.put(*table);
  }

  const score::Policy& policy_;
  std::int64_t ticks_per_quarter_;
  PieceSink& pieces_;
  bool is_lone_tune_;  // which often lacks its X:
  Style file_style_;
  std::optional<Tune> tune_;  // none once it is rejected
  std::string id_;
  std::map<std::string, std::size_t> id_uses_;
  std::size_t count_ = 0;
  std::size_t last_line_ = 0;
  bool is_in_tune_ = false;
  bool is_in_block_ = false;  // of text or PostScript
};

class AbcReader {
 public:
  static Description describe() {
    return {"abc", "1", "ABC 2.1 tunebooks", score::policy_parameters()};
  }
  static std::vector<std::string> extensions() { return {"abc"}; }

  explicit AbcReader(const Context& context)
      : host_(context.host), policy_(score::policy_of(context)) {}

  bool recognises(const File& file) {
    const std::string_view start = score::trimmed(score::without_bom(file.content.substr(0, 2048)));
    return start.starts_with("%abc") || (start.starts_with("X:") && start.find("K:") != start.npos);
  }

  void read(const File& file, PieceSink& pieces) {
    Tunebook book(file, policy_, pieces);
    score::Lines lines(score::text_of(file.content));
    for (std::string_view line; lines.next(line);) {
      host_.stop_if_cancelled();
      // Files that were joined keep each one's byte order mark.
      book.read_line(score::trimmed(score::without_bom(line)), lines.number());
    }
    book.finish();
  }

 private:
  Host host_;
  score::Policy policy_;
};

}  // namespace
}  // namespace stretto::abc

STRETTO_EXPORT(stretto::reader<stretto::abc::AbcReader>)
