#pragma once

#include <map>
#include <span>
#include <string_view>

#include "reader/common/score/score.hpp"
#include "spines.hpp"

namespace stretto::kern {

// One piece, from the line that names its spines to the line that ends the last of them.
// It borrows the file's text.
class Work {
 public:
  using Tokens = std::span<const std::string_view>;

  explicit Work(std::size_t spine_count);

  // Any line but a comment.
  void read(Tokens tokens);

  bool has_ended() { return spines_.active().empty(); }

  score::Score finish(const score::Policy& policy) &&;

 private:
  void read_interpretation(Spine& spine, std::string_view token);
  void read_section(std::string_view label);
  void read_barline(Tokens tokens);
  void read_data(Tokens tokens);
  score::Fraction read_chord(Spine& spine, std::string_view token);
  void follow_expansion_list();

  Spines spines_;
  score::Score score_;
  score::Fraction now_;
  bool has_bars_ = false;

  std::map<std::string_view, score::Passage> sections_;
  score::Passage introduction_;  // before the first label
  score::Passage* open_section_ = nullptr;
  std::string_view expansion_list_;
  bool is_written_out_ = false;
};

}  // namespace stretto::kern
