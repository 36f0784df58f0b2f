#include <map>
#include <stretto/compressor.hpp>

#include "compressor/ppm/fields.hpp"
#include "compressor/ppm/model.hpp"

namespace stretto::ppm {
namespace {

constexpr std::uint64_t longest_piece = 4'000'000;

// By name, so that their order in the chain does not matter.
using Columns = std::map<std::string, Values, std::less<>>;

Columns columns_of(const Input& input) {
  Columns columns;
  for (std::size_t column = 0; column < input.column_count(); ++column) {
    Values& values = columns[std::string(input.column_name(column))];
    values.resize(input.rows());
    for (std::size_t row = 0; row < input.rows(); ++row) values[row] = input.row(row)[column];
  }
  return columns;
}

class Ppm {
 public:
  struct Piece {
    PreparedFields fields;
    double length_bits = 0;
    double bits = 0;  // alone
  };

  static Description describe() {
    return {"ppm",
            "2",
            "Predicts each note from its context, for long and polyphonic works",
            {{"derive", true,
              "Turn onset, duration and pitch into rhythm, articulation and intervals; "
              "if false, code every column as it is"}}};
  }

  explicit Ppm(const Context& context)
      : derives_(context.boolean("derive")), model_(context.host) {}

  CompressorTraits traits() const {
    return {.input = InputKind::sequence,
            .unit = Unit::bits,
            .conditional = true,
            .longest_input = longest_piece,
            .columns = {{"onset", "midi"}, {"duration"}}};
  }

  double size(const Input& input) { return prepare(input).bits; }

  Piece prepare(const Input& input) {
    Piece piece;
    Columns columns = columns_of(input);
    if (derives_) add_note_fields(columns, input.ticks_per_quarter(), piece.fields);
    Series beside;
    for (const auto& [name, values] : columns) {
      piece.fields.push_back(model_.prepare(plain_field(values, beside)));
      beside = values;
    }
    piece.length_bits = 2.0 * static_cast<double>(std::bit_width(input.rows() + 1)) - 1;  // Elias
    model_.set_first({});
    piece.bits = piece.length_bits + model_.bits(piece.fields);
    return piece;
  }

  void set_first(const Piece& first) {
    model_.set_first(first.fields);
    first_bits_ = first.bits;
  }

  double size_pair(const Piece& second) {
    return first_bits_ + second.length_bits + model_.bits(second.fields);
  }

 private:
  // Takes out the columns that it uses.
  void add_note_fields(Columns& columns, std::int64_t ticks_per_quarter, PreparedFields& fields) {
    Rhythm rhythm;
    Articulation articulation;
    if (const auto onsets = columns.extract("onset")) {
      if (ticks_per_quarter <= 0) throw Error("ticks_per_quarter must be positive");
      const std::vector<double> times = times_of(onsets.mapped(), ticks_per_quarter);
      rhythm = rhythm_of(times);
      fields.push_back(model_.prepare(rhythm_field(rhythm)));
      if (const auto durations = columns.extract("duration")) {
        articulation = articulation_of(times, rhythm, durations.mapped(), ticks_per_quarter);
        fields.push_back(model_.prepare(articulation_field(articulation, rhythm)));
      }
    }
    if (const auto pitches = columns.extract(columns.contains("midi") ? "midi" : "pitch")) {
      const Melody melody = melody_of(pitches.mapped());
      fields.push_back(model_.prepare(interval_field(melody, articulation, rhythm)));
      fields.push_back(model_.prepare(octave_field(melody, articulation, rhythm)));
    }
  }

  bool derives_;
  Model model_;
  double first_bits_ = 0;
};

}  // namespace
}  // namespace stretto::ppm

STRETTO_EXPORT(stretto::compressor<stretto::ppm::Ppm>)
