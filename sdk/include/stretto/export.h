/* The entry function of a library written in C: STRETTO_EXPORT_C(&first_plugin, &second_plugin) */
#pragma once

#include "abi.h"

#define STRETTO_EXPORT_C(...)                                                                     \
  const stretto_library* stretto_entry(uint32_t host_major, uint32_t host_minor) {                \
    static const stretto_plugin* const offered[] = {__VA_ARGS__};                                 \
    static const stretto_library library = {sizeof library, STRETTO_ABI_MAJOR, STRETTO_ABI_MINOR, \
                                            offered, sizeof offered / sizeof(void*)};             \
    (void)host_major;                                                                             \
    (void)host_minor;                                                                             \
    return &library;                                                                              \
  }
