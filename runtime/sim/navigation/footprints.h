/* A bit for each small cell that a wall's box reaches, so that most bodies need no search for
 * walls. The grid repeats across the world, which at worst costs a search that finds nothing. */
#pragma once
#include "base/geometry.h"
#include "base/memory.h"
#include <string.h>

enum { FOOTPRINT_CELL = 16, FOOTPRINT_SIDE = 2048, WIDEST_TEST = 16 };

typedef struct Footprints {
    uint32_t *counts;
    uint8_t *bits;
} Footprints;

Footprints footprints_create(Arena *arena);
/* `change` is 1 for a wall that comes, and -1 for one that goes. */
void footprints_change(Footprints *footprints, Box box, int change);

/* A cell is a coordinate divided by FOOTPRINT_CELL and cut to an integer. */
static inline bool footprints_may_reach(const Footprints *footprints, int32_t left, int32_t top,
                                        int32_t right, int32_t bottom) {
    uint32_t column = left & (FOOTPRINT_SIDE - 1), width = right - left, found = 0;
    if (width >= WIDEST_TEST || bottom - top >= WIDEST_TEST || column + width >= FOOTPRINT_SIDE)
        return true;
    for (int32_t row = top; row <= bottom; row++) {
        uint32_t word;
        memcpy(&word,
               footprints->bits + ((row & (FOOTPRINT_SIDE - 1)) * FOOTPRINT_SIDE + column) / 8,
               sizeof word);
        found |= word;
    }
    return found >> column % 8 & ((2u << width) - 1);
}
