/* A quadtree of walls' boxes, changed one wall at a time. Its squares are fixed, and one is split
 * while it holds many boxes' corners, so its size follows the number of walls and not how far apart
 * they are. */
#pragma once
#include "base/geometry.h"
#include "base/memory.h"

typedef struct Square {
    double left, top, size;
} Square;

/* The origin is a third of the way across at every size, so a level round it lies in one small
 * square. */
#define ROOT_SQUARE ((Square){-0x55555555, -0x55555555, 0x1p32})

static inline Square quarter_of(Square square, int quarter) {
    double half = square.size / 2;
    return (Square){square.left + (quarter & 1) * half, square.top + (quarter >> 1) * half, half};
}

static inline bool square_touches(Square square, Box box) {
    return box.left <= square.left + square.size && box.right >= square.left &&
           box.top <= square.top + square.size && box.bottom >= square.top;
}

static inline Box square_box(Square square) {
    return (Box){(float)square.left, (float)square.top, (float)(square.left + square.size),
                 (float)(square.top + square.size)};
}

typedef struct WallEntry {
    Box box;
    int32_t slot;
} WallEntry;

typedef struct WallNode {
    int32_t children; /* the first of four, or 0 in a leaf */
    int32_t corners;
    LIST_OF(WallEntry) entries;
} WallNode;

/* A zeroed one is empty. */
typedef struct WallTree {
    LIST_OF(WallNode) nodes;
    LIST_OF(int32_t) spare;
    int32_t top; /* the smallest node that has every wall, and its square */
    Square top_square;
} WallTree;

/* A box that is swept along `way`. `visit` is called for each wall whose box it may touch, in no
 * fixed order and perhaps more than once. It may lower `limit`, the fraction of the way that still
 * matters. Below zero, that ends the search. */
typedef struct Probe {
    Vec2 from, way, half;
    float limit;
    void (*visit)(struct Probe *probe, int32_t slot);
} Probe;

void wall_tree_add(WallTree *tree, WallEntry entry);
void wall_tree_remove(WallTree *tree, WallEntry entry);
/* Call after changes, before the next search. */
void wall_tree_settle(WallTree *tree);
void wall_tree_free(WallTree *tree);
void wall_tree_search(const WallTree *tree, Probe *probe);
/* Whether one of the fixed squares holds more corners than this. It must be above the tree's own
 * limit. */
bool wall_tree_is_crowded(const WallTree *tree, Square square, int32_t corners);
