#include "reader/midi/smf.hpp"

#include "reader/common/score/limits.hpp"
#include "reader/midi/cursor.hpp"
#include "reader/midi/pairer.hpp"

namespace stretto::smf {
namespace {

enum Status : std::uint8_t {
  note_off = 0x80,
  note_on = 0x90,
  control_change = 0xB0,
  program_change = 0xC0,
  channel_pressure = 0xD0,
  sysex = 0xF0,
  sysex_escape = 0xF7,
  meta = 0xFF,
};

enum MetaType : std::uint8_t {
  track_name = 0x03,
  end_of_track = 0x2F,
  set_tempo = 0x51,
  time_signature = 0x58,
};

// All Sound Off; All Notes Off and the mode changes that imply it.
bool silences_channel(std::uint8_t controller) { return controller == 120 || controller >= 123; }

bool is_riff(std::string_view content) {
  return content.size() >= 12 && content.starts_with("RIFF") && content.substr(8, 4) == "RMID";
}

Cursor riff_payload(Cursor file) {
  file.take(12);
  for (;;) {
    const std::string_view type = file.take(4);
    const std::uint32_t size = file.little_endian(4);
    const Cursor chunk = file.part(size, "RIFF data chunk");
    if (type == "data") return chunk;
    file.take(size % 2);
  }
}

Division read_division(Cursor& header) {
  const std::uint32_t word = header.big_endian(2);
  if (word == 0) header.fail("the header gives a quarter note no ticks");
  if (word < 0x8000) return {word};
  const std::int64_t frames = 256 - (word >> 8U);
  const std::int64_t ticks_per_frame = word & 0xFFU;
  if (ticks_per_frame == 0 || (frames != 24 && frames != 25 && frames != 29 && frames != 30)) {
    header.fail("the header's SMPTE division is not valid");
  }
  // 29 stands for drop-frame timecode, which has 30,000 frames in 1,001 seconds.
  return frames == 29 ? Division{30000 * ticks_per_frame, 1001}
                      : Division{frames * ticks_per_frame, 1};
}

}  // namespace

class Parser::Events {
 public:
  explicit Events(Host host) : host_(host) {}

  void reset() { notes_.clear(); }
  std::span<Note> notes() { return notes_.all(); }

  Track read_track(Cursor events) {
    track_ = {};
    time_ = 0;
    // The standard has meta and sysex events cancel running status, but many files carry it across.
    std::uint8_t running_status = 0;
    for (bool ended = false; !ended && events.left() > 0;) {
      if (++events_read_ % 65536 == 0) host_.stop_if_cancelled();
      time_ += events.variable_length();
      const std::uint8_t status = events.peek() < 0x80 ? running_status : events.byte();
      if (status == 0) events.fail("an event has data but no status");
      if (status < sysex) {
        running_status = status;
        read_channel_event(status, events);
      } else if (status == meta) {
        const std::uint8_t type = events.byte();
        read_meta_event(type, events.part(events.variable_length(), "meta event"));
        ended = type == end_of_track;
      } else if (status == sysex || status == sysex_escape) {
        events.take(events.variable_length());
      } else {
        events.fail("a system common or real-time message has no place in a file");
      }
    }
    track_.bytes_after_end = static_cast<std::int64_t>(events.left());
    track_.unended_notes = notes_.end_all(time_);
    return std::move(track_);
  }

 private:
  static std::uint8_t data_byte(Cursor& events) {
    if (events.peek() >= 0x80) events.fail("an event has a data byte above 127");
    return events.byte();
  }

  void read_channel_event(std::uint8_t status, Cursor& events) {
    const std::uint8_t kind = status & 0xF0U;
    const std::uint8_t channel = status & 0x0FU;
    const std::uint8_t number = data_byte(events);
    if (kind == program_change || kind == channel_pressure) return;
    const std::uint8_t value = data_byte(events);
    if (kind == note_on && value > 0) {
      notes_.begin(channel, number, time_);
    } else if (kind == note_on || kind == note_off) {
      notes_.end(channel, number, time_);
    } else if (kind == control_change && silences_channel(number)) {
      notes_.end_channel(channel, time_);
    }
  }

  void read_meta_event(std::uint8_t type, Cursor data) {
    score::check_limit(track_.tempos.size() + track_.time_signatures.size(), score::max_notes,
                       "tempos and time signatures in a track");
    if (type == track_name && track_.name.empty()) {
      track_.name = data.rest().substr(0, data.rest().find('\0'));
    } else if (type == set_tempo && data.left() >= 3) {
      if (const std::uint32_t tempo = data.big_endian(3); tempo > 0) {
        track_.tempos.push_back({time_, tempo});
      }
    } else if (type == time_signature) {
      const int beats = data.left() >= 2 ? data.byte() : 0;
      const int exponent = beats > 0 ? data.byte() : 0;
      if (beats > 0 && exponent <= 7) {
        track_.time_signatures.push_back({time_, beats, 1 << exponent});
      } else {
        ++track_.bad_time_signatures;
      }
    }
  }

  Host host_;
  std::size_t events_read_ = 0;
  NotePairer notes_;
  Track track_;
  std::int64_t time_ = 0;
};

Parser::Parser(Host host) : events_(std::make_unique<Events>(host)) {}
Parser::~Parser() = default;

bool has_signature(std::string_view content) {
  return content.starts_with(std::string_view("MThd\0\0", 6)) || is_riff(content);
}

Sequence Parser::parse(std::string_view content) {
  score::check_limit(content.size(), score::max_file_bytes, "bytes in a file");
  Cursor file(content);
  if (is_riff(content)) file = riff_payload(file);
  if (!file.rest().starts_with("MThd")) file.fail("this is not a MIDI file: it lacks 'MThd'");
  file.take(4);
  Cursor header = file.part(file.big_endian(4), "header");
  const auto format = static_cast<int>(header.big_endian(2));
  if (format > 2) header.fail("MIDI format " + std::to_string(format) + " is unknown");
  const std::size_t declared = header.big_endian(2);
  Sequence sequence{format, read_division(header), {}};

  events_->reset();
  std::vector<std::size_t> bounds{0};
  // Tracks beyond the declared number are music too. Anything else after the last is padding.
  while (sequence.tracks.size() < declared || file.rest().starts_with("MTrk")) {
    if (file.left() == 0) {
      file.fail("the file is truncated: it has " + std::to_string(sequence.tracks.size()) +
                " of its " + std::to_string(declared) + " tracks");
    }
    score::check_limit(sequence.tracks.size() + 1, 0xFFFF, "tracks");
    const std::string_view type = file.take(4);
    const Cursor chunk = file.part(file.big_endian(4), "track");
    if (type != "MTrk") continue;
    sequence.tracks.push_back(events_->read_track(chunk));
    bounds.push_back(events_->notes().size());
  }
  for (std::size_t i = 0; i < sequence.tracks.size(); ++i) {
    sequence.tracks[i].notes = events_->notes().subspan(bounds[i], bounds[i + 1] - bounds[i]);
  }
  return sequence;
}

}  // namespace stretto::smf
