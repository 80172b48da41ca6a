/* Zstandard frames with a checksum. Results are freed with memory_free. */
#pragma once
#include <stddef.h>

char *compress_bytes(const char *bytes, size_t size, size_t *packed_size);
/* NULL if the frame is cut short, damaged, or holds more than `limit` bytes. */
char *decompress_bytes(const char *packed, size_t packed_size, size_t limit, size_t *size);
