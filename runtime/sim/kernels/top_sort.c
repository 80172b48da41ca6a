/* The passes of the top sort. Each takes one chunk of slots, eight at a time, dead or alive. */
#include "sim/kernels/lanes.h"
#include <string.h>

enum { PREFETCH_ITEMS = 3 };

#define EACH_BLOCK(slot, sort, chunk) \
    for (int32_t slot = (chunk) * (sort)->chunk_size, \
                 end = lesser_int((slot) + (sort)->chunk_size, (sort)->slot_count); \
         (slot) < end; (slot) += LANES)

INLINE Ints lanes_alive(const uint32_t *flags) { return (INTS(flags) & IS_ALIVE) != 0; }

INLINE void fetch_ahead(const World *world, int32_t slot) {
    READ_AHEAD(world->flags, slot), READ_AHEAD(world->position, slot);
    READ_AHEAD(world->radius, slot), WRITE_AHEAD(world->tree->item_of_slot, slot);
}

void KERNEL(measure_chunk)(void *context, int chunk) {
    TopSort *sort = context;
    const World *world = sort->world;
    Floats left = all(INFINITY), top = left, right = -left, bottom = -left;
    EACH_BLOCK(slot, sort, chunk) {
        Points at = points_load(world->position + slot);
        /* All bits set is a NaN, which lanes_min and lanes_max pass over. */
        Ints is_dead = ~lanes_alive(world->flags + slot);
        Floats x = (Floats)((Ints)at.x | is_dead), y = (Floats)((Ints)at.y | is_dead);
        left = lanes_min(x, left), right = lanes_max(x, right);
        top = lanes_min(y, top), bottom = lanes_max(y, bottom);
    }
    sort->bounds[chunk] = lanes_box(left, top, right, bottom);
}

/* Leaves in `item_of_slot` each slot's key, and its rank among the chunk's with that key. */
void KERNEL(count_chunk)(void *context, int chunk) {
    const TopSort *sort = context;
    const World *world = sort->world;
    const Cells cells = sort->cells;
    int32_t *ranked = world->tree->item_of_slot, unused_key = SIZE_CLASSES * cells.count;
    int32_t *counts = memset(world->tree->counts[chunk], 0, sizeof *counts * (unused_key + 1));
    EACH_BLOCK(slot, sort, chunk) {
        fetch_ahead(world, slot);
        Ints is_alive = lanes_alive(world->flags + slot);
        Ints is_body = (INTS(world->flags + slot) & (IS_TANGIBLE | SEPARATES)) != 0;
        Floats radius = FLOATS(world->radius + slot);
        Ints size_class = is_body & (1 - (radius > 16) - (radius > 48) - (radius > 144));
        Points at = points_load(world->position + slot);
        Ints key = size_class << 2 * cells.depth | lanes_cell(cells, at);
        INTS(ranked + slot) = lanes_pick(is_alive, key, (Ints){0} + unused_key);
    }
    EACH_BLOCK(slot, sort, chunk) rank_keys((uint32_t *)ranked + slot, counts, TOP_KEY_BITS);
}

void KERNEL(scatter_chunk)(void *context, int chunk) {
    const TopSort *sort = context;
    const World *world = sort->world;
    const int32_t *starts = world->tree->counts[chunk];
    int32_t *item_of_slot = world->tree->item_of_slot;
    Item *items = world->tree->items;
    EACH_BLOCK(slot, sort, chunk) {
        fetch_ahead(world, slot), READ_AHEAD(world->friends, slot);
        Points at = points_load(world->position + slot);
        Ints entry = (slot + LANE_NUMBERS) << FLAG_BITS | (INTS(world->flags + slot) & 0xff);
        Floats rows[4] = {at.x, at.y, FLOATS(world->radius + slot), (Floats)entry};
        lanes_transpose(rows);
        const uint32_t *friends = world->friends + slot;
        size_t places[LANES];
        place_keys((const uint32_t *)item_of_slot + slot, starts, TOP_KEY_BITS, places);
        UNROLLED for (int lane = 0; lane < LANES; lane++) {
            size_t item = places[lane];
            item_of_slot[slot + lane] = (int32_t)item;
            prefetch(&items[item + PREFETCH_ITEMS], true);
            Floats row = rows[lane % 4];
            if (lane < 4)
                QUAD(&items[item]) = SHUFFLE(row, row, 0, 1, 2, 3);
            else
                QUAD(&items[item]) = SHUFFLE(row, row, 4, 5, 6, 7);
            items[item].friends = (int32_t)friends[lane];
        }
    }
}
