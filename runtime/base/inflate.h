#pragma once
#include <stdbool.h>
#include <stddef.h>

/* Unpacks a zlib or gzip stream. False if it is damaged or does not hold exactly `size` bytes. */
bool inflate_exactly(const char *packed, size_t packed_size, void *bytes, size_t size);
