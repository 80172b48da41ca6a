#include "view/memos.h"

const Memo *memo_add(Atlas *atlas, Memo memo) {
    LIST_PUSH(atlas->memos, memo);
    index_add_last(&atlas->memo_index, MEMO_KEY, atlas->memos.items, atlas->memos.count);
    return &atlas->memos.items[atlas->memos.count - 1];
}
