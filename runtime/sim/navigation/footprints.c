#include "sim/navigation/footprints.h"
#include "sim/navigation/wall.h"

enum { CELLS = FOOTPRINT_SIDE * FOOTPRINT_SIDE };

Footprints footprints_create(Arena *arena) {
    return (Footprints){arena_take(arena, CELLS, sizeof(Footprint)),
                        arena_take(arena, CELLS / 8, 1)};
}

void footprints_change(Footprints *footprints, Box box, int32_t slot, int change) {
    /* A wall that ends on a cell's edge leaves the next cell open. */
    box = box_union(box_grown(box, -LEAST_SKIN), box_around(box_centre(box), 0));
    int32_t left = footprints_line(box.left),
            right = lesser_int(footprints_line(box.right), left + FOOTPRINT_SIDE - 1);
    int32_t top = footprints_line(box.top),
            bottom = lesser_int(footprints_line(box.bottom), top + FOOTPRINT_SIDE - 1);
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
    for (int32_t row = footprints_line(box.top); row <= footprints_line(box.bottom); row++)
        for (int32_t column = footprints_line(box.left); column <= footprints_line(box.right);
             column++) {
            uint32_t cell = footprints_cell(column, row);
            if (!(footprints->bits[cell / 8] >> cell % 8 & 1)) continue;
            Footprint footprint = footprints->cells[cell];
            if (footprint.count > 1) return -1;
            if (!count || slots[count - 1] != footprint.slots) slots[count++] = footprint.slots;
        }
    return count;
}
