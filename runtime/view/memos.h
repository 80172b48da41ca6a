/* An atlas's cache, which lasts until atlas_clear. */
#pragma once
#include "base/index_find.h"
#include "view/atlas.h"

/* NULL if there is none. Valid until the next is added. */
static inline const Memo *memo_find(const Atlas *atlas, uint64_t key) {
    int32_t found = index_find(&atlas->memo_index, MEMO_KEY, atlas->memos.items, &key);
    return found < 0 ? NULL : &atlas->memos.items[found];
}

const Memo *memo_add(Atlas *atlas, Memo memo);
