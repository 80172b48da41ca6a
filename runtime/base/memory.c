#include "base/memory.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64, PAGE = 4096, STAGGER = 3 * CACHE_LINE };

struct ArenaBlock {
    struct ArenaBlock *previous;
    size_t stagger;
};

static void *required(void *memory) {
    if (memory) return memory;
    fputs("throng: out of memory\n", stderr);
    _Exit(1);
}

void *arena_take(Arena *arena, size_t count, size_t size) {
    /* Large blocks all start at one page offset, and would fight over the same cache sets. */
    size_t stagger = arena->last ? (arena->last->stagger + STAGGER) % PAGE : 0;
    /* No huge pages: they take a tenth more memory, for no steady gain. */
    struct ArenaBlock *block =
        required(calloc(1, sizeof *block + stagger + 2 * (size_t)CACHE_LINE + count * size));
    *block = (struct ArenaBlock){arena->last, stagger};
    arena->last = block;
    char *start = (char *)(block + 1) + stagger;
    return start + -(uintptr_t)start % CACHE_LINE;
}

void arena_free(Arena *arena) {
    while (arena->last) {
        struct ArenaBlock *block = arena->last;
        arena->last = block->previous;
        free(block);
    }
}

void *memory_take(size_t count, size_t size) { return required(calloc(count ? count : 1, size)); }

void *memory_resize(void *items, int32_t *capacity, int32_t count, size_t size) {
    *capacity = count ? count : 1;
    return required(realloc(items, (size_t)*capacity * size));
}

void *memory_grow(void *items, int32_t *capacity, int64_t needed, size_t size) {
    if (needed <= *capacity) return items;
    if (needed > INT32_MAX / 2) return required(NULL);
    *capacity = needed < 32 ? 64 : (int32_t)needed * 2;
    return required(realloc(items, (size_t)*capacity * size));
}

void memory_free(void *items) { free(items); }

bool memory_is_zero(const void *bytes, size_t size) {
    const char *first = bytes;
    return size == 0 || (*first == 0 && memcmp(first, first + 1, size - 1) == 0);
}
