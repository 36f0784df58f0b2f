#include "reading.hpp"
#include "zip.hpp"

namespace stretto::test {
namespace {

using Texts = std::vector<std::string>;

std::string tag(const std::string& name, const std::string& content) {
  return std::string("<").append(name) + '>' + content + "</" + name + '>';
}

std::string tag(const std::string& name, int number) { return tag(name, std::to_string(number)); }

std::string note(char step, int duration, const std::string& more = "") {
  return tag("note", tag("pitch", tag("step", std::string(1, step)) + tag("octave", 4)) +
                         tag("duration", duration) + more);
}

std::string divisions(int count, const std::string& more = "") {
  return tag("attributes", tag("divisions", count) + more);
}

std::string time_signature(const char* beats, int unit) {
  return tag("beats", beats) + tag("beat-type", unit);
}

std::string backup(int duration) { return tag("backup", tag("duration", duration)); }

std::string partwise(const std::vector<Texts>& parts) {
  std::string text;
  for (const Texts& part : parts) {
    std::string measures;
    for (const std::string& measure : part) measures += tag("measure", measure);
    text += tag("part", measures);
  }
  return tag("score-partwise", text);
}

Table musicxml(const Texts& measures, const Settings& settings = {}) {
  return piece_of("musicxml", partwise({measures}), settings);
}

std::string compressed(const std::string& score, std::size_t declared_size) {
  return zip_of({{"META-INF/container.xml",
                  tag("container", tag("rootfiles", "<rootfile full-path='a/b.xml'/>"))},
                 {"a/b.xml", score, declared_size}});
}

const std::string one_note = partwise({{divisions(1) + note('C', 1)}});

TEST_CASE("musicxml: backup, forward, chords and changing divisions") {
  const Table table =
      musicxml({divisions(2) + note('G', 4, tag("voice", 10)) + note('B', 4, "<chord/>") +
                    backup(4) + tag("forward", tag("duration", 1)) + note('C', 1, tag("voice", 2)),
                divisions(3) + note('D', 1, tag("voice", 2))});
  CHECK(notes_of(table) == "0:67:24 0:71:24 6:60:6 24:62:4");
  CHECK(column(table, "voice") == Column{1, 1, 0, 0});
  CHECK(column(table, "bar") == Column{1, 1, 1, 2});
}

TEST_CASE("musicxml: a short bar in one part does not shift it, and timewise reads the same") {
  const std::string a1 = divisions(1) + note('E', 1), a2 = note('F', 2);
  const std::string b1 = divisions(1) + note('C', 2), b2 = note('D', 2);
  const auto measure = [](const std::string& a, const std::string& b) {
    return tag("measure",
               std::string("<part id='a'>") + a + "</part><part id='b'>" + b + "</part>");
  };
  for (const std::string& text :
       {partwise({{a1, a2}, {b1, b2}}), tag("score-timewise", measure(a1, b1) + measure(a2, b2))}) {
    const Table table = piece_of("musicxml", text);
    CHECK(notes_of(table) == "0:60:24 0:64:12 24:62:24 24:65:24");
    CHECK(column(table, "voice") == Column{1, 0, 1, 0});
  }
}

TEST_CASE("musicxml: upbeats, empty measures and composite meters") {
  const Table table =
      musicxml({divisions(1, tag("time", time_signature("3", 4))) + note('C', 1), "", note('D', 3),
                tag("attributes", tag("time", time_signature("3+2", 8) + time_signature("1", 4))) +
                    note('E', 1)});
  CHECK(column(table, "onset") == Column{0, 48, 84});
  CHECK(column(table, "beat") == Column{32, 64, 64});
  CHECK(table.bars.back().beats == 7);
}

TEST_CASE("musicxml: tuplets rounded to whole divisions are made exact") {
  const std::string triplet =
      note('C', 85,
           tag("type", "eighth") +
               tag("time-modification", tag("actual-notes", 3) + tag("normal-notes", 2)));
  const std::string text =
      partwise({{divisions(256) + triplet + triplet + triplet + backup(85) + note('D', 64),
                 note('E', 256)}});
  const Table table = read_pieces("musicxml", {"triplets", text, 960})[0];
  CHECK(column(table, "onset") == Column{0, 320, 640, 640, 960});
  CHECK(table.property("adjusted.tuplets_made_exact") == "3");
}

TEST_CASE("musicxml: ties stay in their voices") {
  const std::string start = "<tie type='start'/>";
  const std::string stop = tag("notations", "<tied type='stop'/>");
  const Table table = musicxml(
      {divisions(1) + note('C', 1, start + tag("voice", 1)) + backup(1) +
           note('C', 1, start + tag("voice", 2)),
       note('C', 3, stop + tag("voice", 2)) + backup(3) + note('C', 1, stop + tag("voice", 1))});
  CHECK(notes_of(table) == "0:60:24 0:60:48");
}

TEST_CASE("musicxml: transposing parts, microtones, and notes that are left out") {
  const Texts music{
      divisions(1, tag("transpose",
                       tag("diatonic", -1) + tag("chromatic", -2) + tag("octave-change", -1))) +
      note('E', 1, "<cue/>") + note('D', 0, "<grace/>") +
      tag("note", "<unpitched/>" + tag("duration", 1)) +
      tag("note", tag("pitch", "<step>C</step><alter>0.75</alter><octave>5</octave>") +
                      tag("duration", 1))};
  const Table table = musicxml(music);
  CHECK(notes_of(table) == "24:59:12");
  CHECK(letters_of(table) == "B");
  for (const char* count : {"left_out.cue_notes", "left_out.grace_notes", "left_out.percussion",
                            "adjusted.microtones"}) {
    CHECK(table.property(count) == "1");
  }
  CHECK(notes_of(musicxml(music, {{"pitch", "written"}})) == "24:73:12");
}

TEST_CASE("musicxml: repeats, endings and jumps") {
  const auto left = [](const std::string& marks) {
    return std::string("<barline location='left'>") + marks + "</barline>";
  };
  const Texts music{
      divisions(1) + note('A', 1), left("<repeat direction='forward'/>") + note('B', 1),
      left("<ending number='1, 2' type='start'/>") + note('C', 1) +
          tag("barline", "<ending number='1, 2' type='stop'/><repeat direction='backward'/>"),
      left("<ending number='3' type='start'/>") + note('D', 1) + "<sound fine='yes'/>" +
          tag("barline", "<ending number='3' type='discontinue'/>"),
      note('E', 1) + tag("direction", "<sound dacapo='yes'/>")};
  CHECK(letters_of(musicxml(music)) == "ABCDE");
  CHECK(letters_of(musicxml(music, expanded)) == "ABCBCBDEABD");
  const Texts endless{note('C', 1) +
                      tag("barline", "<repeat direction='backward' times='2000000000'/>")};
  CHECK_THROWS_WITH(musicxml(endless, expanded), ContainsSubstring("limit"));
}

TEST_CASE("musicxml: compressed and UTF-16 files") {
  std::string wide = "\xFF\xFE";
  for (const char c : one_note) wide += {c, '\0'};
  CHECK(notes_of(piece_of("musicxml", wide)) == "0:60:12");
  CHECK(notes_of(piece_of("musicxml", compressed(wide, wide.size()))) == "0:60:12");
}

TEST_CASE("musicxml: faults are placed and named") {
  std::string deep = "<a/>";
  for (int level = 0; level < 100; ++level) deep = tag("a", deep);
  std::string damaged = compressed(one_note, one_note.size());
  damaged[damaged.find(">C<") + 1] = 'D';
  const std::vector<std::pair<std::string, std::string>> faults{
      {"<score-partwise>\n<part>\n</score-partwise>", "line 3: the XML is not well-formed"},
      {"<html/>", "root element is 'html'"},
      {one_note + one_note, "more than one root"},
      {"<score-partwise><part id='P1'><measure "
       "number='7'><note/></measure></part></score-partwise>",
       "part 'P1', measure '7': a <duration> is missing"},
      {partwise({{note('H', 1)}}), "step from A to G"},
      {partwise({{note('C', -1)}}), "negative"},
      {partwise({{divisions(0)}}), "above 0"},
      {partwise({{tag("note", tag("duration", "1,5"))}}), "'1,5' is no valid number"},
      {partwise({{deep}}), "limit of 64 levels"},
      {std::string(4'000'002, '<'), "XML elements and attributes"},
      {compressed(one_note, 4'000'000'000), "bytes once unpacked"},
      {compressed(one_note, 10), "cannot unpack"},
      {damaged, "CRC"},
      {zip_of({{"score.xml", one_note}}), "container.xml"}};
  for (const auto& [text, message] : faults) {
    CHECK_THROWS_WITH(read_pieces("musicxml", {"bad", text}), ContainsSubstring(message));
  }
}

TEST_CASE("musicxml: a file cut anywhere is refused") {
  for (const std::string& text : {one_note, compressed(one_note, one_note.size())}) {
    for (std::size_t size = 0; size < text.size(); ++size) {
      CHECK_THROWS(read_pieces("musicxml", {"cut", text.substr(0, size)}));
    }
  }
}

}  // namespace
}  // namespace stretto::test
