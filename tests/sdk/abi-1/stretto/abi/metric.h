/* A metric turns sizes into distances, a block of pairs at a time. */
#pragma once

#include "base.h"

/* Pieces x (rows) against pieces y (columns). Matrices are row-major, row_count by column_count. */
typedef struct stretto_block {
  uint32_t struct_size;
  uint64_t row_count;
  uint64_t column_count;
  /* Row r and column c are one piece where first_row + r == first_column + c. */
  uint64_t first_row;
  uint64_t first_column;
  const double* row_sizes;    /* C(x) */
  const double* column_sizes; /* C(y) */
  const double* forward;      /* C(xy) */
  const double* backward;     /* C(yx), laid out as `forward` is; null unless both_orders */
} stretto_block;

typedef struct stretto_metric_traits {
  uint32_t struct_size;
  int32_t both_orders;
  /* For a metric that needs figures from the whole corpus: its state before any block. The host
   * copies and stores states freely. Others leave state_size 0. */
  const double* initial_state;
  uint64_t state_size;
} stretto_metric_traits;

typedef struct stretto_metric {
  uint32_t struct_size;

  /* The result belongs to the instance, lives as long, and depends on its parameters alone.
   * May be null, for one order and no state. */
  const stretto_metric_traits* (*traits)(void* instance);

  /* Stores a finite distance for each pair. `state` has seen every block of the corpus. */
  stretto_status (*distances)(void* instance, const stretto_block* block, const double* state,
                              double* distances);

  /* Adds a block to a state. May be null if state_size is 0. */
  stretto_status (*accumulate)(void* instance, const stretto_block* block, double* state);

  /* Adds to `state` what `other` has seen. The host merges in a fixed order. May be null if
   * state_size is 0. */
  stretto_status (*merge)(void* instance, double* state, const double* other);
} stretto_metric;
