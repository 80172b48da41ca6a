/* Seeded random streams. A stream is one number, so it is saved like any other. */
#pragma once
#include <stdint.h>

/* Uniform in [0, 1). Any value of `stream` is a good seed. */
double random_next(uint64_t *stream);
/* Well-mixed bits that depend on `value` alone. */
uint64_t random_mix(uint64_t value);
