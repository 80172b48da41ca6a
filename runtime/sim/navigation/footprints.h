/* The small cells that walls' boxes reach, so that most bodies need no search for walls. The grid
 * repeats across the world, which at worst costs a search that finds nothing. */
#pragma once
#include "base/geometry.h"
#include "base/memory.h"
#include <string.h>

enum { FOOTPRINT_CELL = 16, FOOTPRINT_SIDE = 2048, WIDEST_TEST = 16, MOST_CELLS_READ = 9 };

typedef struct Footprint {
    uint32_t count;
    int32_t slots; /* exclusive-ored, which gives the slot where there is only one */
} Footprint;

typedef struct Footprints {
    Footprint *cells;
    uint8_t *bits; /* set for the cells that have any */
} Footprints;

Footprints footprints_create(Arena *arena);
/* `change` is 1 for a wall that comes, and -1 for one that goes. */
void footprints_change(Footprints *footprints, Box box, int32_t slot, int change);
/* Gives the number of walls that may touch a box, or -1 if the cells cannot tell. */
int32_t footprints_walls(const Footprints *footprints, Box box, int32_t slots[MOST_CELLS_READ]);

/* The column or row of a coordinate. */
static inline int32_t footprints_line(float coordinate) {
    return (int32_t)(coordinate * (1.0f / FOOTPRINT_CELL));
}

static inline uint32_t footprints_cell(int32_t column, int32_t row) {
    return (row & (FOOTPRINT_SIDE - 1)) * FOOTPRINT_SIDE + (column & (FOOTPRINT_SIDE - 1));
}

static inline uint32_t footprints_word(const Footprints *footprints, int32_t column, int32_t row) {
    uint32_t word;
    memcpy(&word, footprints->bits + footprints_cell(column, row) / 8, sizeof word);
    return word;
}

static inline bool footprints_may_reach(const Footprints *footprints, int32_t left, int32_t top,
                                        int32_t right, int32_t bottom) {
    uint32_t column = left & (FOOTPRINT_SIDE - 1), width = right - left;
    if (width >= WIDEST_TEST || bottom - top >= WIDEST_TEST || column + width >= FOOTPRINT_SIDE)
        return true;
    /* Most bodies are in one row or two, and no branch could guess which. */
    uint32_t found =
        footprints_word(footprints, left, top) | footprints_word(footprints, left, bottom);
    for (int32_t row = top + 1; row < bottom; row++)
        found |= footprints_word(footprints, left, row);
    return found >> column % 8 & ((2u << width) - 1);
}
