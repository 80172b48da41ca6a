#include "base/index.h"
#include "base/memory.h"
#include <string.h>

static const void *item_at(const Index *index, const void *items, int32_t position) {
    return (const char *)items + (size_t)position * index->item_size;
}

static int32_t *entry_for(const Index *index, const void *items, const void *key) {
    uint64_t hash = 0;
    for (int32_t offset = 0; offset < index->key_size; offset += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)key + offset, sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
    }
    for (uint32_t probe = hash >> 32;; probe++) {
        int32_t *entry = &index->entries[probe & (index->size - 1)];
        if (!*entry || memcmp(item_at(index, items, *entry - 1), key, index->key_size) == 0)
            return entry;
    }
}

int32_t index_find(const Index *index, const void *items, const void *key) {
    return index->size ? *entry_for(index, items, key) - 1 : -1;
}

void index_add_last(Index *index, const void *items, int32_t count) {
    if (count > index->size / 2)
        index_rebuild(index, items, count);
    else
        *entry_for(index, items, item_at(index, items, count - 1)) = count;
}

void index_rebuild(Index *index, const void *items, int32_t count) {
    index->size = 16;
    while (index->size / 3 < count) index->size *= 2;
    index->entries = memory_grow(index->entries, &index->capacity, index->size, sizeof(int32_t));
    memset(index->entries, 0, index->size * sizeof(int32_t));
    for (int32_t position = 0; position < count; position++)
        *entry_for(index, items, item_at(index, items, position)) = position + 1;
}
