/* The quadtree. It is built afresh for each step from the positions alone, and kept up to date
 * for queries between steps.
 *
 * The root has one subtree for each size class, so that a boss does not swell the boxes of a
 * crowd. A leaf holds its entities as runs of one vector each, cut from strips so that they are
 * nearly square. Every run and node has a tight box, and every node has the union of the masks and
 * flags below it. */
#pragma once
#include "sim/world.h"
#include <stdatomic.h>

enum {
    LANES = 8,
    LEAF_LIMIT = 512,
    RUNS_PER_LEAF = LEAF_LIMIT / LANES,
    LEAVES_PER_TASK = 2,
    SIZE_CLASSES = 5,
    MAX_SORT_DEPTH = 5,
    SORT_CELLS = 1 << 2 * MAX_SORT_DEPTH,
    SORT_CHUNKS = 8,
    TOP_KEY_BITS = 13, /* which leaves enough for a rank within a chunk */
    SCRATCH_PER_ITEM = 3,
    FLAG_BITS = 8,
    MAX_STRAY_RUNS = 512,
    WALK_STACK = 256, /* splits stop at 0.001 px, so no leaf is 60 levels down */
    ROOT = 0,
    STRAYS = 1, /* a leaf beside the root, for what spawned or jumped since the build */
};

/* An unused lane has no flags. */
typedef struct Run {
    float x[LANES], y[LANES], radius[LANES];
    int32_t entry[LANES]; /* slot << FLAG_BITS | flags */
    int32_t friends[LANES];
    int32_t item[LANES];
    float from_x[LANES], from_y[LANES]; /* the start of the step, once refitted */
} Run;

/* Columns, with room to read a whole vector past the last. */
typedef struct Boxes {
    float *left, *top, *right, *bottom;
} Boxes;

typedef struct Node {
    Box box;
    uint32_t friends;
    int32_t first, parent; /* `first` is a child, or for a leaf a run */
    uint16_t count;
    uint8_t flags;
    bool is_leaf;
} Node;

typedef struct Item {
    float x, y, radius;
    int32_t entry, friends;
} Item;

/* Numbers for runs or nodes, which one thread may hand out. */
typedef struct Supply {
    int32_t next, end;
} Supply;

/* A subtree for one thread to build from a range of the items. */
typedef struct Job {
    int32_t node, first, count;
    Supply runs, nodes;
    float largest_radius;
} Job;

typedef struct Quadtree {
    Node *nodes;
    Run *runs;
    Boxes run_boxes;
    int32_t *leaf_of_run;
    Slots leaves; /* in an order that depends only on the positions */
    atomic_int run_count, node_count;

    /* A slot leads to an item and the item to a lane, so that no thread scatters into memory
     * that another is writing. */
    Item *items;
    int32_t *item_of_slot, *lane_of_item;
    int32_t item_count;
    /* By item: separation leaves a push here, and motion replaces it with the new position for the
     * refit. It is in the memory of `items`, which only the build needs. */
    Vec2 *handover;

    int32_t stray_count;
    int64_t stray_work; /* runs of strays that queries have had to look through */

    int32_t *scratch;
    LIST_OF(Job) jobs;
    int32_t counts[SORT_CHUNKS][SIZE_CLASSES * SORT_CELLS + 16];
    int32_t starts[SIZE_CLASSES * SORT_CELLS + 1];
    uint16_t curves[MAX_SORT_DEPTH + 1]
                   [SORT_CELLS];          /* for each depth, its cells in Hilbert order */
    int32_t set_lanes[1 << LANES][LANES]; /* for each mask, its lanes packed to the front */
} Quadtree;

Quadtree *quadtree_create(Arena *arena, int32_t capacity);
void quadtree_free(Quadtree *tree);
void quadtree_build(World *world);
/* Takes in the step's motion. Each box then covers the whole sweep. */
void quadtree_refit(World *world);
/* Takes in `unindexed`, by patching the tree or, when that is cheaper, building it again. */
void quadtree_catch_up(World *world);

/* For the builders. */
int32_t quadtree_take(atomic_int *count, Supply *supply, int32_t wanted);
/* Makes `node` the parent of the non-empty ones among `parts` ranges that start every `stride`
 * entries of `starts`. Returns the first child, or `node` itself if only one has entities. */
int32_t quadtree_split(Quadtree *tree, Supply *supply, int32_t node, const int32_t *starts,
                       int32_t stride, int parts);
