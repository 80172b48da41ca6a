/* The world's state as named blocks of bytes, for hashes, rewind, reload and saves. Blocks are
 * taken and put back only after world_sweep. */
#pragma once
#include "sim/world.h"

#define X(type, name) 1 +
enum { STATE_COLUMN_COUNT = STATE_COLUMNS(X) 0, MOST_OTHER_BLOCKS = 16 };
#undef X
enum { MAX_BLOCKS = STATE_COLUMN_COUNT + TRAIT_COUNT + MAX_STATUSES + MOST_OTHER_BLOCKS };

typedef struct Block {
    const char *name;
    void *data;
    int32_t stride, count;
    bool is_column; /* it has an item for each slot */
} Block;

/* Fills `blocks` and returns how many. Unless `with_blank`, it leaves out any that are all zero. */
int32_t snapshot_blocks(World *world, Block *blocks, bool with_blank);

/* Zeroes the state and sizes its blocks, for the caller to fill. Returns false if a pool is too
 * small. */
bool snapshot_prepare(World *world, int32_t entities, int32_t weapons, int32_t recent_hits,
                      int32_t tweens);

/* What each number from 1 to `count` in the snapshot has become, or 0 if it is gone. */
typedef struct Renumbering {
    const int32_t *to;
    int32_t count;
} Renumbering;

/* `fields` numbers the fields of tweens and the bits of the traits that entities own, from 1. */
typedef struct Renumberings {
    Renumbering profiles, statuses, weapons, factions, sprites, fields;
} Renumberings;

/* Checks the filled blocks, fits them to today's definitions, and refreshes the world. Entities
 * whose profile is gone are left in `dead`. If they make no sense it returns false, and the world
 * must be prepared again. */
bool snapshot_finish(World *world, const Renumberings *numbers);
