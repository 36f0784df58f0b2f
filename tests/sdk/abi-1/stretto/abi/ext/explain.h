/* Says which passages of a second piece were predicted from a first. For sequence and set input. */
#pragma once

#include "../compressor.h"

#define STRETTO_EXPLAIN "stretto.explain"
#define STRETTO_EXPLAIN_REVISION 1

typedef struct stretto_row_cost {
  /* In the compressor's unit. A cost that several rows share is spread evenly over them. */
  double cost;
  /* The row that predicted this one, counting through the first piece and on into the second, or
   * -1 for none. */
  int64_t source;
} stretto_row_cost;

typedef struct stretto_explain {
  uint32_t struct_size;

  /* Fills one entry for each row of `second`. With an empty `first`, they are its costs alone. */
  stretto_status (*explain)(void* instance, const stretto_input* first, const stretto_input* second,
                            stretto_row_cost* rows);
} stretto_explain;
