/* A hash index over a list whose items start with their key. A key is whole 32-bit words. */
#pragma once
#include <stdint.h>

typedef struct Index {
    int32_t *entries; /* positions plus one */
    int32_t size, capacity;
    int32_t item_size, key_size;
} Index;

/* The position of the item with this key, or -1. */
int32_t index_find(const Index *index, const void *items, const void *key);
/* Takes in the last of `count` items, whose key must be new. */
void index_add_last(Index *index, const void *items, int32_t count);
void index_rebuild(Index *index, const void *items, int32_t count);
