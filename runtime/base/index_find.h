/* Lookups in an Index. They are inline so that each caller's key size is a constant. */
#pragma once
#include "base/index.h"
#include <string.h>

static inline const void *index_item(Keying keying, const void *items, int32_t position) {
    return (const char *)items + (size_t)position * keying.item_size;
}

/* The entry that has this key, or the empty one where it would go. */
static inline __attribute__((always_inline)) int32_t *
index_entry(const Index *index, Keying keying, const void *items, const void *key) {
    uint64_t hash = 0;
    for (uint32_t offset = 0; offset < keying.key_size; offset += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)key + offset, sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
    }
    for (uint32_t probe = hash >> 32;; probe++) {
        int32_t *entry = &index->entries[probe & (index->size - 1)];
        if (!*entry || memcmp(index_item(keying, items, *entry - 1), key, keying.key_size) == 0)
            return entry;
    }
}

/* The position of the item with this key, or -1. */
static inline __attribute__((always_inline)) int32_t
index_find(const Index *index, Keying keying, const void *items, const void *key) {
    return index->size ? *index_entry(index, keying, items, key) - 1 : -1;
}
