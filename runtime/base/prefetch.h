#pragma once
#include <stdbool.h>
#include <stddef.h>

/* Asking for a line to write takes it from other cores in one trip instead of two. */
static inline void prefetch(const void *address, bool to_write) {
    /* GCC would otherwise find that a function which only prefetches does nothing, and drop it. */
    __asm__ volatile("");
    if (to_write)
        __builtin_prefetch(address, 1);
    else
        __builtin_prefetch(address);
}

static inline void prefetch_range(const void *start, size_t size, bool to_write) {
    for (size_t offset = 0; offset < size; offset += 64)
        prefetch((const char *)start + offset, to_write);
}
