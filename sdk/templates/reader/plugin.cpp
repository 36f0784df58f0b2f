// A reader turns a file into tables of notes. This one reads a tune as letters, each a quarter note
// of the octave from middle C. <stretto/abi/table.h> lists the standard columns.
#include <array>
#include <stretto/reader.hpp>

struct Letters {
  static stretto::Description describe() {
    // Change the version whenever the output changes: results record it.
    return {.name = "my-plugin", .version = "1", .summary = "Tunes written as the letters A to G"};
  }

  static std::vector<std::string> extensions() { return {"letters"}; }

  void read(const stretto::File& file, stretto::PieceSink& pieces) const {
    constexpr std::string_view names = "CDEFGAB";
    constexpr std::array semitones{0, 2, 4, 5, 7, 9, 11};
    std::vector<int> steps;
    std::size_t line = 1;
    for (const char letter : file.content) {
      if (const std::size_t step = names.find(letter); step != names.npos) {
        steps.push_back(static_cast<int>(step));
      } else if (letter == '\n') {
        ++line;
      } else if (letter != ' ' && letter != '\r') {
        // Stretto adds the file's name.
        throw stretto::Error("line " + std::to_string(line) + ": expected a letter from A to G");
      }
    }

    stretto::Table table(steps.size());
    const auto onset = table.add("onset");
    const auto duration = table.add("duration");
    const auto pitch = table.add("pitch");
    const auto midi = table.add("midi");
    for (std::size_t row = 0; row < steps.size(); ++row) {
      onset[row] = static_cast<std::int64_t>(row) * file.ticks_per_quarter;
      duration[row] = file.ticks_per_quarter;
      pitch[row] = 23 + steps[row];
      midi[row] = 60 + semitones[steps[row]];
    }
    pieces.put(table);
  }
};

STRETTO_EXPORT(stretto::reader<Letters>)
