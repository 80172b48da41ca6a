#include "sim/navigation/footprints.h"
#include "sim/navigation/wall.h"

enum { CELLS = FOOTPRINT_SIDE * FOOTPRINT_SIDE };

Footprints footprints_create(Arena *arena) {
    return (Footprints){arena_take(arena, CELLS, sizeof(uint32_t)),
                        arena_take(arena, CELLS / 8, 1)};
}

static int32_t cell_of(float coordinate) { return (int32_t)(coordinate * (1.0f / FOOTPRINT_CELL)); }

void footprints_change(Footprints *footprints, Box box, int change) {
    /* A wall that ends on a cell's edge leaves the next cell open. */
    box = box_union(box_grown(box, -LEAST_SKIN), box_around(box_centre(box), 0));
    int32_t left = cell_of(box.left),
            right = lesser_int(cell_of(box.right), left + FOOTPRINT_SIDE - 1);
    int32_t top = cell_of(box.top),
            bottom = lesser_int(cell_of(box.bottom), top + FOOTPRINT_SIDE - 1);
    for (int32_t row = top; row <= bottom; row++)
        for (int32_t column = left; column <= right; column++) {
            uint32_t cell =
                (row & (FOOTPRINT_SIDE - 1)) * FOOTPRINT_SIDE + (column & (FOOTPRINT_SIDE - 1));
            uint8_t *byte = &footprints->bits[cell / 8], bit = 1 << cell % 8;
            *byte = (footprints->counts[cell] += change) ? *byte | bit : *byte & ~bit;
        }
}
