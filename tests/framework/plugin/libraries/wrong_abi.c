#include <stretto/abi.h>

const stretto_library* stretto_entry(uint32_t host_major, uint32_t host_minor) {
  static const stretto_library library = {sizeof library, STRETTO_ABI_MAJOR + 1, 0, NULL, 0};
  (void)host_major;
  (void)host_minor;
  return &library;
}
