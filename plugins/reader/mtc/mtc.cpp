#include <boost/rational.hpp>
#include <cmath>
#include <stretto/reader.hpp>

#include "reader/mtc/lines.hpp"
#include "reader/mtc/record.hpp"

namespace stretto::mtc {
namespace {

using Time = boost::rational<std::int64_t>;

Time fraction(std::string_view text) {
  const std::size_t slash = text.find('/');
  return {std::stoi(std::string(text)),
          slash == std::string_view::npos ? 1 : std::stoi(std::string(text.substr(slash + 1)))};
}

Table melody(const Record& record, std::int64_t grid) {
  Time tick = 0;
  for (std::size_t i = 0; tick.numerator() == 0 && i + 1 < record.nextisrest.size(); ++i) {
    if (record.nextisrest[i] != false) continue;
    tick = fraction(*record.duration_frac[i]) / (*record.onsettick[i + 1] - *record.onsettick[i]);
  }
  const auto ticks = [grid](Time t) {
    return boost::rational_cast<std::int64_t>(t * grid + Time(1, 2));
  };
  Table table(record.notes);
  for (std::size_t i = 0; i < record.notes; ++i) {
    const std::string_view name = *record.pitch[i];
    const auto step = static_cast<int>(std::string_view("CDEFGAB").find(name.at(0)));
    const int octave = name.back() - '0';
    table.add("onset")[i] = ticks(tick * *record.onsettick[i]);
    table.add("duration")[i] = ticks(fraction(*record.duration_frac[i]));
    table.add("pitch")[i] = 7 * octave + step - 5;
    table.add("midi")[i] = 12 * (octave + 1) + 2 * step - (step > 2 ? 1 : 0) +
                           std::ranges::count(name, '#') - std::ranges::count(name, '-');
    table.add("voice");
    table.add("beat")[i] = std::lround(64 * record.beatstrength.at(i).value_or(0));
    table.add("phrase")[i] = record.phrase_ix.at(i).value_or(0);
  }
  table.set_property("id", record.id);
  table.set_property("label", record.tune_family);
  return table;
}

struct MtcReader {
  static Description describe() { return {"mtc", "1", "MTCFeatures JSON Lines, plain or gzipped"}; }

  static std::vector<std::string> extensions() { return {"jsonl", "jsonl.gz"}; }

  void read(const File& file, PieceSink& pieces) {
    RecordParser parser;
    for_each_line(file.content, {}, [&](std::string_view line, std::size_t) {
      if (!line.empty()) pieces.put(melody(parser.parse(line), file.ticks_per_quarter));
    });
  }
};

}  // namespace
}  // namespace stretto::mtc

STRETTO_EXPORT(stretto::reader<stretto::mtc::MtcReader>)
