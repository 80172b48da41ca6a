#include "sim/navigation/footprints.h"
#include "sim/navigation/wall.h"

enum { CELLS = FOOTPRINT_SIDE * FOOTPRINT_SIDE };

Footprints footprints_create(Arena *arena) {
    return (Footprints){arena_take(arena, CELLS, sizeof(Footprint)),
                        arena_take(arena, CELLS / 8, 1)};
}

static int32_t cell_of(float coordinate) { return (int32_t)(coordinate * (1.0f / FOOTPRINT_CELL)); }

void footprints_change(Footprints *footprints, Box box, int32_t slot, int change) {
    /* A wall that ends on a cell's edge leaves the next cell open. */
    box = box_union(box_grown(box, -LEAST_SKIN), box_around(box_centre(box), 0));
    int32_t left = cell_of(box.left),
            right = lesser_int(cell_of(box.right), left + FOOTPRINT_SIDE - 1);
    int32_t top = cell_of(box.top),
            bottom = lesser_int(cell_of(box.bottom), top + FOOTPRINT_SIDE - 1);
    for (int32_t row = top; row <= bottom; row++)
        for (int32_t column = left; column <= right; column++) {
            uint32_t cell = footprints_cell(column, row);
            uint8_t *byte = &footprints->bits[cell / 8], bit = 1 << cell % 8;
            footprints->cells[cell].slots ^= slot;
            *byte = (footprints->cells[cell].count += change) ? *byte | bit : *byte & ~bit;
        }
}

int32_t footprints_walls(const Footprints *footprints, Box box, int32_t slots[MOST_CELLS_READ]) {
    enum { WIDEST = 2 * FOOTPRINT_CELL };
    if (!(box.right - box.left < WIDEST && box.bottom - box.top < WIDEST)) return -1;
    int32_t count = 0;
    for (int32_t row = cell_of(box.top); row <= cell_of(box.bottom); row++)
        for (int32_t column = cell_of(box.left); column <= cell_of(box.right); column++) {
            uint32_t cell = footprints_cell(column, row);
            if (!(footprints->bits[cell / 8] >> cell % 8 & 1)) continue;
            Footprint footprint = footprints->cells[cell];
            if (footprint.count > 1) return -1;
            if (!count || slots[count - 1] != footprint.slots) slots[count++] = footprint.slots;
        }
    return count;
}
