/* The encoding itself, as text for people to read, and its decoder. */
#pragma once

#include "../compressor.h"

#define STRETTO_CODEC "stretto.codec"
#define STRETTO_CODEC_REVISION 1

/* Belongs to the host, and is valid during the call that received it, on that call's thread.
 * Both functions append a copy. Return any status but STRETTO_OK to the host at once. */
typedef struct stretto_codec_sink {
  uint32_t struct_size;
  void* host_data;
  stretto_status (*text)(const struct stretto_codec_sink* sink, stretto_text text);
  stretto_status (*values)(const struct stretto_codec_sink* sink, const int64_t* values,
                           uint64_t count);
} stretto_codec_sink;

typedef struct stretto_codec {
  uint32_t struct_size;

  /* Gives the encoding to sink->text. */
  stretto_status (*encode)(void* instance, const stretto_input* input,
                           const stretto_codec_sink* sink);

  /* Gives sink->values the input that `encode` had, point after point or byte after byte. */
  stretto_status (*decode)(void* instance, stretto_text encoding, uint64_t column_count,
                           const stretto_codec_sink* sink);
} stretto_codec;
