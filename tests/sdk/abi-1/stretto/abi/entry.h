/* The one symbol that a plugin library exports. */
#pragma once

#include "plugin.h"

typedef struct stretto_library {
  uint32_t struct_size;
  uint32_t abi_major; /* STRETTO_ABI_MAJOR; these first three fields never move */
  uint32_t abi_minor; /* STRETTO_ABI_MINOR */
  const stretto_plugin* const* plugins;
  uint64_t plugin_count;
} stretto_library;

#ifdef __cplusplus
extern "C" {
#endif

/* Takes the host's ABI version and returns the library's plugins, or null if it cannot start.
 * The result belongs to the library and stays valid while it is loaded. Called from one thread at
 * a time, perhaps more than once. Keep it quick: every command loads every library. */
__attribute__((visibility("default"))) const stretto_library* stretto_entry(uint32_t host_major,
                                                                            uint32_t host_minor);

#ifdef __cplusplus
}
#endif
