#include "sim/store/pool.h"
#include <string.h>

void pool_init(Pool *pool, Arena *arena, int32_t capacity) {
    int32_t words = capacity / 64 + 1;
    *pool = (Pool){
        .word_count = words,
        .room = capacity,
        .capacity = capacity,
        .generation = arena_take(arena, capacity, sizeof *pool->generation),
        .used = arena_take(arena, words, sizeof *pool->used),
        .active = arena_take(arena, capacity, sizeof *pool->active),
    };
}

int32_t pool_acquire(Pool *pool) {
    if (pool->count >= pool->capacity) return NO_SLOT;
    while (!~pool->used[pool->first_open_word]) pool->first_open_word++;
    uint64_t *word = &pool->used[pool->first_open_word];
    int32_t slot = pool->first_open_word * 64 + __builtin_ctzll(~*word);
    *word |= *word + 1;
    pool->generation[slot]++;
    pool->count++;
    pool->active_is_stale = true;
    if (slot >= pool->extent) pool->extent = slot + 1;
    return slot;
}

void pool_release(Pool *pool, int32_t slot) {
    pool->used[slot / 64] &= ~((uint64_t)1 << slot % 64);
    if (slot / 64 < pool->first_open_word) pool->first_open_word = slot / 64;
    pool->generation[slot]++;
    pool->count--;
    pool->active_is_stale = true;
}

const int32_t *pool_active(Pool *pool) {
    if (!pool->active_is_stale) return pool->active;
    int32_t *next = pool->active, *end = next + pool->count;
    for (int32_t word = 0; next < end; word++)
        for (uint64_t bits = pool->used[word]; bits; bits &= bits - 1)
            *next++ = word * 64 + __builtin_ctzll(bits);
    pool->active_is_stale = false;
    return pool->active;
}

int32_t pool_top(const Pool *pool) {
    int32_t word = pool->extent / 64;
    while (word && !pool->used[word]) word--;
    return pool->used[word] ? (word + 1) * 64 - __builtin_clzll(pool->used[word]) : 0;
}

void pool_recount(Pool *pool) {
    memset(pool->used, 0, pool->word_count * sizeof *pool->used);
    pool->count = pool->first_open_word = 0;
    for (int32_t slot = 0; slot < pool->extent; slot++) {
        uint64_t in_use = pool->generation[slot] & 1;
        pool->used[slot / 64] |= in_use << slot % 64;
        pool->count += (int32_t)in_use;
    }
    pool->active_is_stale = true;
}
