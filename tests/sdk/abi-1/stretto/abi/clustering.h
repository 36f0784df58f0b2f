/* A clustering plugin turns distances into a binary tree. */
#pragma once

#include "base.h"

/* A row of SciPy's linkage matrix. Pieces are clusters 0 to n - 1; merge i makes cluster n + i. */
typedef struct stretto_merge {
  uint64_t left;
  uint64_t right;
  double height;
  uint64_t size; /* pieces in the new cluster */
} stretto_merge;

typedef struct stretto_clustering {
  uint32_t struct_size;

  /* Fills piece_count - 1 merges; piece_count is at least 1. `distances` is the upper triangle,
   * row by row and without the diagonal. It is finite, and the plugin may overwrite it. */
  stretto_status (*cluster)(void* instance, uint64_t piece_count, double* distances,
                            stretto_merge* merges);
} stretto_clustering;
