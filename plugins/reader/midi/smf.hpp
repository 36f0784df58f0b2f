// The structure of a Standard MIDI File, as far as it bears on notes. Times are the file's ticks.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stretto/plugin.hpp>
#include <string_view>
#include <vector>

namespace stretto::smf {

struct Note {
  std::int64_t start;
  std::int64_t end;
  std::uint8_t key;
  std::uint8_t channel;  // from 0
  // For the parser's user to fill in.
  bool is_percussion = false;
  std::int32_t voice = 0;
};

struct TimeSignature {
  std::int64_t time;
  int beats;
  int beat_unit;
};

struct Tempo {
  std::int64_t time;
  std::int64_t microseconds_per_quarter;
};

struct Track {
  std::span<Note> notes;  // in order of start, and straight after those of the track before
  std::vector<TimeSignature> time_signatures;
  std::vector<Tempo> tempos;
  std::string_view name;  // in no stated encoding
  std::int64_t unended_notes = 0;
  std::int64_t bad_time_signatures = 0;
  std::int64_t bytes_after_end = 0;
};

// The length of a tick: `ticks` in a quarter note or, if `seconds` is not 0, in that many seconds.
struct Division {
  std::int64_t ticks;
  std::int64_t seconds = 0;
};

struct Sequence {
  int format;
  Division division;
  std::vector<Track> tracks;
};

bool has_signature(std::string_view content);

// Keeps its buffers from file to file.
class Parser {
 public:
  explicit Parser(Host host);
  ~Parser();

  // Throws an Error that names the byte at fault. The result borrows the content, and its notes
  // last until the next call.
  Sequence parse(std::string_view content);

 private:
  class Events;
  std::unique_ptr<Events> events_;
};

}  // namespace stretto::smf
