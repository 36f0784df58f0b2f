/* A compressor gives the size of an input. This one predicts each byte from the one before, and
 * counts the bits that an ideal code would spend. <stretto/abi/compressor.h> is the contract. */
#include <math.h>
#include <stdlib.h>
#include <stretto/export.h>

/* Each thread has an instance of its own. Keep state in it, never in statics. */
typedef struct model {
  double prior;
  uint32_t counts[256][256];
} model;

static stretto_status create(const stretto_host* host, const stretto_value* values,
                             void** instance) {
  model* self = malloc(sizeof *self);
  if (self == NULL) return stretto_fail(host, "out of memory");
  self->prior = values[0].reals[0];
  *instance = self;
  return STRETTO_OK;
}

static const stretto_compressor_traits* traits(void* instance) {
  static const stretto_compressor_traits given = {
      .struct_size = sizeof given, .input = STRETTO_INPUT_BYTES, .unit = STRETTO_UNIT_BITS};
  (void)instance;
  return &given;
}

static stretto_status size(void* instance, const stretto_input* input, double* bits) {
  model* self = instance;
  uint32_t totals[256] = {0};
  uint8_t previous = 0;
  memset(self->counts, 0, sizeof self->counts);
  *bits = 0;
  for (uint64_t i = 0; i < input->bytes.size; ++i) {
    const uint8_t byte = input->bytes.data[i];
    *bits += log2((totals[previous]++ + 256 * self->prior) /
                  (self->counts[previous][byte]++ + self->prior));
    previous = byte;
  }
  return STRETTO_OK;
}

static const stretto_compressor functions = {sizeof functions, traits, size};

static const double default_prior = 0.02;
static const stretto_parameter prior = {
    .struct_size = sizeof prior,
    .name = STRETTO_TEXT("prior"),
    .help = STRETTO_TEXT("The count that an unseen byte starts with"),
    .default_value = {.type = STRETTO_REAL, .count = 1, .reals = &default_prior},
    .minimum = 1e-6,
    .maximum = 1};
static const stretto_parameter* const parameters[] = {&prior};

/* Change the version whenever the output changes: results and the cache depend on it. */
static const stretto_plugin plugin = {
    .struct_size = sizeof plugin,
    .kind = STRETTO_COMPRESSOR,
    .name = STRETTO_TEXT("my-plugin"),
    .version = STRETTO_TEXT("1"),
    .summary = STRETTO_TEXT("Predicts each byte from the one before"),
    .functions = &functions,
    .parameters = parameters,
    .parameter_count = 1,
    .create = create,
    .destroy = free};

STRETTO_EXPORT_C(&plugin)
