#include <stretto/reader.hpp>

#include "reader/common/spelling/ps13.hpp"
#include "reader/midi/smf.hpp"

namespace stretto {
namespace {

struct MidiReader {
  static Description describe() { return {"midi", "1", "Standard MIDI Files, spelt by PS13s1"}; }

  static std::vector<std::string> extensions() { return {"mid", "midi", "smf", "kar", "rmi"}; }

  bool recognises(const File& file) { return smf::has_signature(file.content); }

  void read(const File& file, PieceSink& pieces) {
    const smf::Sequence sequence = smf::parse(file.content, 5'000'000, {});
    if (sequence.division.seconds != 0) throw Error("SMPTE division is not supported");
    const auto ticks = [&](std::int64_t time) {
      return (2 * time * file.ticks_per_quarter + sequence.division.ticks) /
             (2 * sequence.division.ticks);
    };
    std::size_t rows = 0;
    for (const smf::Track& track : sequence.tracks) rows += track.notes.size();
    Table table(rows);
    const auto onset = table.add("onset");
    const auto duration = table.add("duration");
    const auto pitch = table.add("pitch");
    const auto midi = table.add("midi");
    const auto voice = table.add("voice");
    std::vector<std::int64_t> starts;
    std::int64_t voices = 0;
    for (const smf::Track& track : sequence.tracks) {
      for (const smf::Note& note : track.notes) {
        if (note.channel == 9) continue;
        const std::size_t row = starts.size();
        starts.push_back(note.start);
        onset[row] = ticks(note.start);
        duration[row] = ticks(note.end - note.start);
        midi[row] = note.key;
        voice[row] = voices;
      }
      if (!track.notes.empty()) ++voices;
    }
    std::ranges::copy(spelling::ps13s1(starts, midi.first(starts.size())), pitch.begin());
    table.resize(starts.size());
    pieces.put(table);
  }
};

}  // namespace
}  // namespace stretto

STRETTO_EXPORT(stretto::reader<stretto::MidiReader>)
