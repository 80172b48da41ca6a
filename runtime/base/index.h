/* A hash index over a list whose items start with their key. index_find.h looks things up. */
#pragma once
#include <stddef.h>
#include <stdint.h>

/* A zeroed Index is empty. */
typedef struct Index {
    int32_t *entries; /* positions plus one */
    int32_t size, capacity;
} Index;

/* A key is whole 32-bit words. */
typedef struct Keying {
    uint32_t item_size, key_size;
} Keying;

#define KEY_BEFORE(type, field) ((Keying){sizeof(type), offsetof(type, field)})

/* Takes in the last of `count` items, whose key must be new. */
void index_add_last(Index *index, Keying keying, const void *items, int32_t count);
void index_rebuild(Index *index, Keying keying, const void *items, int32_t count);
