/* Allocation. Running out of memory ends the process with a message, so nothing returns NULL. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Blocks that are freed together. A zeroed Arena is empty. */
typedef struct Arena {
    struct ArenaBlock *last;
} Arena;

/* Zeroed and aligned to a cache line, with one more line after it so that a vector may be read
 * across its end. Pages cost nothing until they are first written. */
void *arena_take(Arena *arena, size_t count, size_t size);
void arena_free(Arena *arena);

/* Zeroed. */
void *memory_take(size_t count, size_t size);
/* Returns `items`, moved if need be to hold exactly `count` of them, or 1. */
void *memory_resize(void *items, int32_t *capacity, int32_t count, size_t size);
/* Returns `items`, moved if need be to hold `needed` of them. Growth doubles. */
void *memory_grow(void *items, int32_t *capacity, int64_t needed, size_t size);
void memory_free(void *items);
bool memory_is_zero(const void *bytes, size_t size);

#define LIST_ITEM_SIZE(list) sizeof(__typeof__(*(list).items))
/* Makes room in a list: a struct with `items`, `count` and `capacity`. */
#define LIST_RESERVE(list, extra) \
    ((list).count + (int64_t)(extra) > (list).capacity \
         ? (void)((list).items = \
                      memory_grow((list).items, &(list).capacity, (list).count + (int64_t)(extra), \
                                  LIST_ITEM_SIZE(list))) \
         : (void)0)
#define LIST_PUSH(list, ...) (LIST_RESERVE(list, 1), (list).items[(list).count++] = (__VA_ARGS__))
/* For lists of which there are many, where spare room would add up. */
#define LIST_RESIZE(list, room) \
    ((list).items = memory_resize((list).items, &(list).capacity, room, LIST_ITEM_SIZE(list)))
#define LIST_SHRINK(list) LIST_RESIZE(list, (list).count)
#define SMALL_LIST_PUSH(list, ...) \
    ((list).count == (list).capacity ? (void)LIST_RESIZE(list, 2 * (list).count + 4) : (void)0, \
     (list).items[(list).count++] = (__VA_ARGS__))
#define LIST_OF(type) \
    struct { \
        type *items; \
        int32_t count, capacity; \
    }
