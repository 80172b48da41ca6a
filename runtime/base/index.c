#include "base/index_find.h"
#include "base/memory.h"

static void enter(Index *index, Keying keying, const void *items, int32_t position) {
    *index_entry(index, keying, items, index_item(keying, items, position)) = position + 1;
}

void index_add_last(Index *index, Keying keying, const void *items, int32_t count) {
    if (count > index->size / 2)
        index_rebuild(index, keying, items, count);
    else
        enter(index, keying, items, count - 1);
}

void index_rebuild(Index *index, Keying keying, const void *items, int32_t count) {
    index->size = 16;
    while (index->size / 3 < count) index->size *= 2;
    index->entries = memory_grow(index->entries, &index->capacity, index->size, sizeof(int32_t));
    memset(index->entries, 0, index->size * sizeof(int32_t));
    for (int32_t position = 0; position < count; position++) enter(index, keying, items, position);
}
