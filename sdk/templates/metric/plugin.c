/* A metric turns sizes into distances. This one is 0 where the longer piece contains the shorter.
 * <stretto/abi/metric.h> is the contract. */
#include <math.h>
#include <stretto/export.h>

static stretto_status measure(void* instance, const stretto_block* block, const double* state,
                              double* distances) {
  (void)instance;
  (void)state;
  for (uint64_t row = 0; row < block->row_count; ++row) {
    for (uint64_t column = 0; column < block->column_count; ++column) {
      const uint64_t at = row * block->column_count + column;
      const double smaller = fmin(block->row_sizes[row], block->column_sizes[column]);
      const double larger = fmax(block->row_sizes[row], block->column_sizes[column]);
      distances[at] = smaller > 0 ? (block->forward[at] - larger) / smaller : 0;
    }
  }
  return STRETTO_OK;
}

static const stretto_metric functions = {.struct_size = sizeof functions, .distances = measure};

/* Change the version whenever the output changes: results and the cache depend on it. */
static const stretto_plugin plugin = {
    .struct_size = sizeof plugin,
    .kind = STRETTO_METRIC,
    .name = STRETTO_TEXT("my-plugin"),
    .version = STRETTO_TEXT("1"),
    .summary = STRETTO_TEXT("The share of the smaller piece that the larger does not predict"),
    .functions = &functions};

STRETTO_EXPORT_C(&plugin)
