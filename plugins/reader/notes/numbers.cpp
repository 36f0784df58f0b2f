#include "reader/notes/numbers.hpp"

#include <algorithm>
#include <charconv>

#include "reader/common/score/text.hpp"

namespace stretto::notes {
namespace {

using score::Fraction;

std::optional<std::int64_t> plain_integer_of(std::string_view text) {
  std::int64_t value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, fault] = std::from_chars(text.data(), end, value);
  return fault == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

// Moves the point in the text, so that no digits are lost before the number is rounded.
std::optional<std::string> without_exponent(std::string_view mantissa, std::string_view exponent) {
  const std::optional<std::int64_t> shift = score::integer_of(exponent);
  if (!shift || *shift < -400 || *shift > 18) return std::nullopt;
  const std::string sign = score::take(mantissa, "-") ? "-" : "";
  std::string digits(score::take_until(mantissa, '.'));
  const std::int64_t point = std::ssize(digits) + *shift;
  digits += mantissa;
  if (digits.empty() || !std::ranges::all_of(digits, score::is_digit)) return std::nullopt;
  if (point < 0) return sign + "." + std::string(static_cast<std::size_t>(-point), '0') + digits;
  const auto place = static_cast<std::size_t>(point);
  if (place > digits.size()) digits.resize(place, '0');
  return sign + digits.insert(place, 1, '.');
}

bool may_group_thousands(std::string_view text) {
  score::take(text, "-");
  const std::size_t comma = text.find(',');
  return comma >= 1 && comma <= 3 && text.front() != '0' && text.size() == comma + 4;
}

}  // namespace

std::optional<Fraction> number_of(std::string_view text) {
  if (const std::optional<Fraction> usual = score::fraction_of(text)) return usual;
  std::string plain(score::take(text, "−") ? "-" : "");
  plain += text;
  std::ranges::replace(plain, ',', '.');
  const std::size_t e = plain.find_first_of("eE");
  if (e == std::string::npos) return score::fraction_of(plain);
  const std::string_view whole = plain;
  const std::optional<std::string> expanded =
      without_exponent(whole.substr(0, e), whole.substr(e + 1));
  return expanded ? score::fraction_of(*expanded) : std::nullopt;
}

std::optional<Fraction> Numbers::fraction_of(std::string_view text, std::size_t line) {
  if (const std::optional<std::int64_t> whole = plain_integer_of(text)) return *whole;
  const std::optional<Fraction> value = number_of(text);
  if (value) note_mark(text, line);
  return value;
}

std::optional<std::int64_t> Numbers::integer_of(std::string_view text, std::size_t line) {
  if (const std::optional<std::int64_t> whole = plain_integer_of(text)) return whole;
  const std::optional<Fraction> value = number_of(text);
  if (!value) return std::nullopt;
  const auto [whole, exact] = value->in_ticks(1);
  if (!exact) return std::nullopt;
  note_mark(text, line);
  return whole;
}

void Numbers::note_mark(std::string_view text, std::size_t line) {
  if (text.find(',') != std::string_view::npos) {
    if (!comma_) comma_ = {line, score::in_quotes(text)};
    comma_is_decimal_ |= !may_group_thousands(text);
  } else if (!point_ && text.find('.') != std::string_view::npos) {
    point_ = {line, score::in_quotes(text)};
  }
}

void Numbers::check_marks() const {
  if (!comma_) return;
  const std::string fix = "; write numbers with one decimal mark and no thousands separator";
  if (point_) {
    throw score::error_at_line(comma_->line, comma_->text + " has a comma, but " + point_->text +
                                                 " on line " + std::to_string(point_->line) +
                                                 " has a point" + fix);
  }
  if (!comma_is_decimal_) {
    throw score::error_at_line(
        comma_->line, "the comma in " + comma_->text + " may mark decimals or thousands" + fix);
  }
}

}  // namespace stretto::notes
