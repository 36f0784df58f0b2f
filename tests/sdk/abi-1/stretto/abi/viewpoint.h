/* A viewpoint maps a table to a table. */
#pragma once

#include "table.h"

typedef struct stretto_viewpoint {
  uint32_t struct_size;

  /* The columns that `apply` reads; the host may leave out any other. The result belongs to the
   * instance and lives as long. May be null, or name none, to get every column. */
  const stretto_column_needs* (*columns)(void* instance);

  /* Gives the sink exactly one table. It may change, add, drop or reorder rows and columns, and
   * passes on all that it does not change, `note` included. It can be called for every pair of a
   * corpus, so reuse buffers. */
  stretto_status (*apply)(void* instance, const stretto_table* table,
                          const stretto_table_sink* sink);
} stretto_viewpoint;
