/* A clustering plugin turns distances into a binary tree. This one grows a single cluster from the
 * first piece, and always adds the piece that is nearest to it. <stretto/abi/clustering.h> is the
 * contract. */
#include <math.h>
#include <stretto/export.h>

/* The distances are the upper triangle of the matrix, row by row. */
static uint64_t pair_index(uint64_t count, uint64_t a, uint64_t b) {
  return a < b ? a * (2 * count - a - 3) / 2 + b - 1 : pair_index(count, b, a);
}

/* Pieces are clusters 0 to count - 1, and merge i makes cluster count + i. The distances may be
 * overwritten: here, the first row becomes the growing cluster's, and infinite for its members. */
static stretto_status cluster(void* instance, uint64_t count, double* distances,
                              stretto_merge* merges) {
  double height = 0;
  (void)instance;
  for (uint64_t i = 0; i + 1 < count; ++i) {
    uint64_t added = 1;
    for (uint64_t piece = 2; piece < count; ++piece) {
      if (distances[piece - 1] < distances[added - 1]) added = piece;
    }
    height = fmax(height, distances[added - 1]);
    merges[i] = (stretto_merge){added, i == 0 ? 0 : count + i - 1, height, i + 2};
    distances[added - 1] = INFINITY;
    for (uint64_t piece = 1; piece < count; ++piece) {
      if (isinf(distances[piece - 1])) continue;
      distances[piece - 1] = fmin(distances[piece - 1], distances[pair_index(count, added, piece)]);
    }
  }
  return STRETTO_OK;
}

static const stretto_clustering functions = {sizeof functions, cluster};

/* Change the version whenever the output changes: results and the cache depend on it. */
static const stretto_plugin plugin = {
    .struct_size = sizeof plugin,
    .kind = STRETTO_CLUSTERING,
    .name = STRETTO_TEXT("my-plugin"),
    .version = STRETTO_TEXT("1"),
    .summary = STRETTO_TEXT("Grows one cluster, a piece at a time"),
    .functions = &functions};

STRETTO_EXPORT_C(&plugin)
