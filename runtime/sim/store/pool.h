/* Hands out slots in arrays that the caller owns. The generations are a pool's whole state. */
#pragma once
#include "base/memory.h"

enum { NO_SLOT = -1 };

typedef struct Pool {
    uint32_t *generation; /* odd while the slot is in use */
    int32_t room;         /* slots allocated; `capacity` may be lowered, even below `extent` */
    int32_t capacity, count;
    int32_t extent; /* no slot from here on has been used */
    uint64_t *used;
    int32_t word_count, first_open_word;
    int32_t *active;
    bool active_is_stale;
} Pool;

void pool_init(Pool *pool, Arena *arena, int32_t capacity);
/* The lowest free slot, or NO_SLOT when the pool is full. */
int32_t pool_acquire(Pool *pool);
void pool_release(Pool *pool, int32_t slot);
/* The `count` slots in use, ascending. Acquiring and releasing leave it alone until the next call.
 */
const int32_t *pool_active(Pool *pool);
/* One more than the highest slot in use. */
int32_t pool_top(const Pool *pool);
/* Call after writing `generation` and `extent` directly. */
void pool_recount(Pool *pool);
