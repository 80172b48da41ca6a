/* Turning masks into lists, with no branch that depends on them. */
#pragma once
#include "sim/kernels/lanes.h"

enum { PACK_BATCH = 4 };

/* For each mask, appends its base plus the number of each set lane. `masks` needs room for a batch
 * more, and `out` for a vector more. If `ends` is given, it gets the length after each mask. */
INLINE int32_t pack_lanes(const Quadtree *tree, uint8_t *masks, int32_t *bases, int32_t count,
                          int32_t *out, int32_t *ends) {
    UNROLLED for (int i = 0; i < PACK_BATCH; i++) masks[count + i] = 0, bases[count + i] = 0;
    size_t length = 0;
    for (int32_t first = 0; first < count; first += PACK_BATCH) {
        Ints packed[PACK_BATCH];
        size_t added[PACK_BATCH];
        UNROLLED for (int i = 0; i < PACK_BATCH; i++) {
            packed[i] = INTS(tree->set_lanes[masks[first + i]]) + bases[first + i];
            added[i] = __builtin_popcount(masks[first + i]);
        }
        UNROLLED for (int i = 0; i < PACK_BATCH; i++) {
            INTS(out + length) = packed[i];
            length += added[i];
            if (ends) ends[first + i] = (int32_t)length;
        }
    }
    return (int32_t)length;
}
