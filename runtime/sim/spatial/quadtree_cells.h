/* The square grid by which a range of entities is sorted, and the slack that boxes are given. */
#pragma once
#include "base/geometry.h"
#include "sim/spatial/quadtree.h"

#define SMALLEST_SPLIT 0.001f

/* Cells are numbered row by row. */
typedef struct Cells {
    float left, top, scale;
    int32_t depth, count;
} Cells;

static inline float box_side(Box box) {
    return greater(box.right - box.left, box.bottom - box.top);
}

/* The coarsest grid with no more than `each` of `count` entities to a cell. */
static inline Cells cells_over(Box box, int32_t count, int32_t each) {
    int depth = 0;
    while (depth < MAX_SORT_DEPTH && count > each << 2 * depth) depth++;
    float scale = (float)(1 << depth) * 0.9999f / greater(box_side(box), SMALLEST_SPLIT);
    return (Cells){box.left, box.top, scale, depth, 1 << 2 * depth};
}

/* The top of the build, which sorts by size class and then by cell. A chunk is a range of slots. */
typedef struct TopSort {
    World *world;
    int32_t slot_count, chunk_size;
    Cells cells;
    Box bounds[SORT_CHUNKS];
} TopSort;

/* Wider than any rounding in the exact tests, so that those alone decide every result. */
static inline float padding_for(Box box) {
    float magnitude = greater(greater(-box.left, box.right), greater(-box.top, box.bottom));
    return magnitude * 0x1p-20f + 0x1p-10f;
}

static inline Box boxes_get(Boxes boxes, int32_t i) {
    return (Box){boxes.left[i], boxes.top[i], boxes.right[i], boxes.bottom[i]};
}

static inline void boxes_set(Boxes boxes, int32_t i, Box box) {
    boxes.left[i] = box.left;
    boxes.top[i] = box.top;
    boxes.right[i] = box.right;
    boxes.bottom[i] = box.bottom;
}

static inline Box box_padded(Box box) { return box_grown(box, padding_for(box)); }
