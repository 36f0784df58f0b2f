/* A reader turns a file into tables of notes. This one reads a tune as letters, each a quarter note
 * of the octave from middle C. <stretto/abi/reader.h> is the contract. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <stretto/export.h>

/* `values` has room for four columns, with a row for each byte of the file. */
static stretto_status parse(const stretto_host* host, const stretto_file* file, int64_t* values,
                            const stretto_piece_sink* sink) {
  static const char names[] = "CDEFGAB";
  static const int semitones[] = {0, 2, 4, 5, 7, 9, 11};
  int64_t* onset = values;
  int64_t* duration = onset + file->content.size;
  int64_t* pitch = duration + file->content.size;
  int64_t* midi = pitch + file->content.size;
  uint64_t rows = 0;
  uint64_t line = 1;
  for (uint64_t i = 0; i < file->content.size; ++i) {
    const uint8_t letter = file->content.data[i];
    const char* name = letter == 0 ? NULL : strchr(names, letter);
    if (name != NULL) {
      onset[rows] = (int64_t)rows * file->ticks_per_quarter;
      duration[rows] = file->ticks_per_quarter;
      pitch[rows] = 23 + (name - names);
      midi[rows++] = 60 + semitones[name - names];
    } else if (letter == '\n') {
      ++line;
    } else if (letter != ' ' && letter != '\r') {
      char message[80]; /* Stretto adds the file's name */
      snprintf(message, sizeof message, "line %" PRIu64 ": expected a letter from A to G", line);
      return stretto_fail(host, message);
    }
  }
  const stretto_column columns[] = {{STRETTO_TEXT("onset"), onset},
                                    {STRETTO_TEXT("duration"), duration},
                                    {STRETTO_TEXT("pitch"), pitch},
                                    {STRETTO_TEXT("midi"), midi}};
  const stretto_table table = {.struct_size = sizeof table,
                               .row_count = rows,
                               .ticks_per_quarter = file->ticks_per_quarter,
                               .columns = columns,
                               .column_count = 4};
  return sink->put(sink, &table);
}

/* The plugin has no `create`, so its instance is the host. */
static stretto_status read_file(void* host, const stretto_file* file,
                                const stretto_piece_sink* sink) {
  int64_t* values = calloc(file->content.size + 1, 4 * sizeof *values);
  if (values == NULL) return stretto_fail(host, "out of memory");
  const stretto_status status = parse(host, file, values, sink);
  free(values);
  return status;
}

static const stretto_text extension = STRETTO_TEXT("letters");
static const stretto_reader functions = {
    .struct_size = sizeof functions, .extensions = {&extension, 1}, .read = read_file};

/* Change the version whenever the output changes: results and the cache depend on it. */
static const stretto_plugin plugin = {
    .struct_size = sizeof plugin,
    .kind = STRETTO_READER,
    .name = STRETTO_TEXT("my-plugin"),
    .version = STRETTO_TEXT("1"),
    .summary = STRETTO_TEXT("Tunes written as the letters A to G"),
    .functions = &functions};

STRETTO_EXPORT_C(&plugin)
