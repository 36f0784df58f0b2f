/* A viewpoint rewrites a table of notes. This one keeps steps exact and makes all leaps alike.
 * <stretto/abi/viewpoint.h> is the contract. */
#include <stdlib.h>
#include <stretto/export.h>

enum { LEAP = 2 };

static const stretto_column_needs* columns(void* instance) {
  static const stretto_text pitch = STRETTO_TEXT("pitch");
  static const stretto_column_needs needs = {.required = {&pitch, 1}};
  (void)instance;
  return &needs;
}

static int64_t step_or_leap(int64_t from, int64_t to) {
  const uint64_t width = to > from ? (uint64_t)to - (uint64_t)from : (uint64_t)from - (uint64_t)to;
  return (to > from ? 1 : -1) * (width < LEAP ? (int64_t)width : LEAP);
}

/* The plugin has no `create`, so its instance is the host. */
static stretto_status apply(void* host, const stretto_table* table,
                            const stretto_table_sink* sink) {
  stretto_column* changed = calloc(table->column_count, sizeof *changed);
  int64_t* intervals = calloc(table->row_count + 1, sizeof *intervals);
  stretto_status status;
  if (changed == NULL || intervals == NULL) {
    status = stretto_fail(host, "out of memory");
  } else {
    for (uint64_t i = 0; i < table->column_count; ++i) {
      changed[i] = table->columns[i];
      if (!stretto_text_is(changed[i].name, "pitch")) continue;
      for (uint64_t row = 1; row < table->row_count; ++row) {
        intervals[row] = step_or_leap(changed[i].values[row - 1], changed[i].values[row]);
      }
      changed[i].values = intervals;
    }
    stretto_table viewed = *table;
    viewed.struct_size = sizeof viewed; /* a later host's struct may be longer than this copy */
    viewed.columns = changed;
    status = sink->put(sink, &viewed);
  }
  free(changed);
  free(intervals);
  return status;
}

static const stretto_viewpoint functions = {sizeof functions, columns, apply};

/* Change the version whenever the output changes: results and the cache depend on it. */
static const stretto_plugin plugin = {
    .struct_size = sizeof plugin,
    .kind = STRETTO_VIEWPOINT,
    .name = STRETTO_TEXT("my-plugin"),
    .version = STRETTO_TEXT("1"),
    .summary = STRETTO_TEXT("Pitch interval, with all leaps alike"),
    .functions = &functions};

STRETTO_EXPORT_C(&plugin)
