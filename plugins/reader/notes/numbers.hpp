// Numbers as spreadsheets and programs write them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "reader/common/score/fraction.hpp"

namespace stretto::notes {

// Reads the numbers of one file, and keeps track of whether it writes a half as 0.5 or as 0,5.
class Numbers {
 public:
  // Such as 3, -0.25, 0,25, 7/3 or 2.5e-01.
  std::optional<score::Fraction> fraction_of(std::string_view text, std::size_t line);

  // Such as 60, 60.0 or 6.0e+01.
  std::optional<std::int64_t> integer_of(std::string_view text, std::size_t line);

  // Throws if a mark that was taken for a decimal point may have set off thousands.
  void check_marks() const;

 private:
  struct Sighting {
    std::size_t line = 0;
    std::string text;
  };

  void note_mark(std::string_view text, std::size_t line);

  std::optional<Sighting> point_;
  std::optional<Sighting> comma_;
  bool comma_is_decimal_ = false;
};

// As Numbers::fraction_of, for a number that stands alone.
std::optional<score::Fraction> number_of(std::string_view text);

}  // namespace stretto::notes
