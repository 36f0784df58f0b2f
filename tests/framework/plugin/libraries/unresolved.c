#include <stretto/abi.h>

const stretto_library* defined_nowhere(uint32_t host_major, uint32_t host_minor);

const stretto_library* stretto_entry(uint32_t host_major, uint32_t host_minor) {
  return defined_nowhere(host_major, host_minor);
}
