/* What the host does for a plugin. A plugin never links to the host. */
#pragma once

#include "base.h"

enum { STRETTO_LOG_INFO = 0, STRETTO_LOG_WARNING = 1 };

typedef struct stretto_error {
  uint32_t struct_size;
  /* The cause, in words that a user can act on. The host adds the plugin, file and piece. */
  stretto_text message;
  /* The parameter at fault, or empty. The host adds its line in the experiment. */
  stretto_text parameter;
  /* The item at fault in a list parameter, or -1. */
  int64_t item;
  /* The input row at fault, or -1. The host names the note. */
  int64_t row;
} stretto_error;

/* Belongs to the host, serves one instance and outlives it. Call its functions only from the
 * thread that is inside a call to that instance. They copy what they keep. */
typedef struct stretto_host {
  uint32_t struct_size;
  void* host_data;

  /* Records why the current call fails, and returns STRETTO_FAILED for it to pass on. */
  stretto_status (*fail)(const struct stretto_host* host, const stretto_error* error);

  /* Shows a line to the user, once however often it is repeated. */
  void (*log)(const struct stretto_host* host, int32_t level, stretto_text message);

  /* Non-zero once the user has asked to stop. It is cheap: ask at least ten times a second. */
  int32_t (*cancelled)(const struct stretto_host* host);
} stretto_host;

/* For the common case: `return stretto_fail(host, "the cause");` */
static inline stretto_status stretto_fail(const stretto_host* host, const char* message) {
  const stretto_error error = {
      sizeof(stretto_error), {message, strlen(message)}, STRETTO_TEXT(""), -1, -1};
  return host->fail(host, &error);
}
