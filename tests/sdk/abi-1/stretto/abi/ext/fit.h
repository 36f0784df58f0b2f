/* Learns a compressor's parameters from labelled pieces. */
#pragma once

#include "../compressor.h"
#include "../parameter.h"

#define STRETTO_FIT "stretto.fit"
#define STRETTO_FIT_REVISION 1

/* Belongs to the host, and is valid during the call that received it, on that call's thread. */
typedef struct stretto_parameter_sink {
  uint32_t struct_size;
  void* host_data;
  /* Copies the learnt value of a declared parameter. Return any status but STRETTO_OK to the host
   * at once. */
  stretto_status (*put)(const struct stretto_parameter_sink* sink, stretto_text name,
                        const stretto_value* value);
} stretto_parameter_sink;

typedef struct stretto_fit {
  uint32_t struct_size;

  /* Pieces with equal `classes` belong together. The instance is unchanged. What is learnt does
   * not depend on the values that the learnt parameters had, so that a held-out test is fair. */
  stretto_status (*fit)(void* instance, const stretto_input* const* pieces, const uint64_t* classes,
                        uint64_t count, const stretto_parameter_sink* sink);
} stretto_fit;
