/* Typed parameters. The host checks users' values against them and writes the help. */
#pragma once

#include "base.h"

enum { STRETTO_BOOLEAN = 1, STRETTO_INTEGER = 2, STRETTO_REAL = 3, STRETTO_STRING = 4 };

/* One item or a list of them. Only the array that `type` names is read. */
typedef struct stretto_value {
  int32_t type;
  int32_t is_list;
  uint64_t count;          /* 1 unless is_list */
  const int64_t* integers; /* booleans too, as 0 and 1 */
  const double* reals;
  const stretto_text* strings;
} stretto_value;

/* Belongs to the plugin and lives as long as its library. */
typedef struct stretto_parameter {
  uint32_t struct_size;
  stretto_text name;
  stretto_text help;
  /* Also fixes the parameter's type, and whether it is a list. */
  stretto_value default_value;
  /* Inclusive bounds on each number. Equal bounds mean that there are none. */
  double minimum;
  double maximum;
  /* The strings allowed. With none, any string is. */
  stretto_texts choices;
} stretto_parameter;
