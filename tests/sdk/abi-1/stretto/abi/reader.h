/* A reader turns a file into tables. */
#pragma once

#include "table.h"

typedef struct stretto_file {
  uint32_t struct_size;
  stretto_text name; /* without its folder */
  stretto_bytes content;
  /* Compute each onset and duration exactly, then round it once, half up, to this grid. */
  int64_t ticks_per_quarter;
} stretto_file;

/* Belongs to the host, and is valid during the call that received it, on that call's thread. */
typedef struct stretto_piece_sink {
  uint32_t struct_size;
  void* host_data;
  /* Copies one piece. The host sorts its rows by onset and pitch, and adds `note`.
   * Return any status but STRETTO_OK to the host at once. */
  stretto_status (*put)(const struct stretto_piece_sink* sink, const stretto_table* piece);
  /* Reports one bad piece, with its place and cause, in a file whose others can still be read. */
  stretto_status (*reject)(const struct stretto_piece_sink* sink, stretto_text message);
} stretto_piece_sink;

typedef struct stretto_reader {
  uint32_t struct_size;
  /* Lower-case endings without the first dot, such as "mid" or "jsonl.gz". A file goes to the
   * reader that recognises it, else to the one with its ending. */
  stretto_texts extensions;

  /* Non-zero only if the content is plainly in this format, whatever the name. Looks at little of
   * the file and cannot fail. May be null. */
  int32_t (*recognises)(void* instance, const stretto_file* file);

  /* Gives each piece of the file to the sink. A failure's message names the place in the file,
   * and the host discards the pieces already given. */
  stretto_status (*read)(void* instance, const stretto_file* file, const stretto_piece_sink* sink);
} stretto_reader;
