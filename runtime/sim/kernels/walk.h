/* Finding the leaves and runs that touch a box. */
#pragma once
#include "sim/kernels/pack.h"

typedef struct Walk {
    const Quadtree *tree;
    Box box;
    Filter filter;
    int depth;
    int32_t stack[WALK_STACK];
} Walk;

INLINE bool node_may_pass(const Node *node, Filter filter) {
    return ((node->flags & filter.flags) == filter.flags) &
           (!filter.any_of | ((node->friends & filter.any_of) != 0));
}

/* Which of four nodes touch the walk's box, and may hold something that passes its filter. */
INLINE unsigned walk_wants(const Walk *walk, const Node *a, const Node *b, const Node *c,
                           const Node *d) {
    Floats rows[4] = {FLOATS(a), FLOATS(b), FLOATS(c), FLOATS(d)};
    lanes_transpose(rows);
#define LOW(row) SHUFFLE(rows[row], rows[row], 0, 1, 2, 3)
#define HIGH(row) ((QuadInts)SHUFFLE(rows[row], rows[row], 4, 5, 6, 7))
    _Static_assert(offsetof(Node, friends) == 16 && offsetof(Node, flags) == 30, "as read here");
    const Box box = walk->box;
    const Filter filter = walk->filter;
    QuadInts touches =
        (LOW(0) <= box.right) & (LOW(1) <= box.bottom) & (LOW(2) >= box.left) & (LOW(3) >= box.top);
    QuadInts has_flags = (~HIGH(3) & (int32_t)(filter.flags << 16)) == 0;
    QuadInts has_side = ((HIGH(0) & (int32_t)filter.any_of) | !filter.any_of) != 0;
#undef LOW
#undef HIGH
    return quad_mask(touches & has_flags & has_side);
}

/* The same for up to eight nodes in a row. It reads up to three past them. */
INLINE unsigned walk_wants_among(const Walk *walk, int32_t first, int count) {
    const Node *node = &walk->tree->nodes[first];
    unsigned mask = walk_wants(walk, node, node + 1, node + 2, node + 3);
    if (count > 4) mask |= walk_wants(walk, node + 4, node + 5, node + 6, node + 7) << 4;
    return mask & ((1u << count) - 1);
}

/* Pushes those of the nodes from `first` that have a bit in `mask`. */
INLINE void walk_push(Walk *walk, int32_t first, unsigned mask) {
    INTS(walk->stack + walk->depth) = INTS(walk->tree->set_lanes[mask]) + first;
    walk->depth += __builtin_popcount(mask);
}

/* With nothing offered yet. */
INLINE void walk_from(Walk *walk, const Quadtree *tree, Box box, Filter filter) {
    walk->tree = tree;
    walk->box = box;
    walk->filter = filter;
    walk->depth = 0;
}

INLINE void walk_start(Walk *walk, const Quadtree *tree, Box box, Filter filter) {
    walk_from(walk, tree, box, filter);
    walk_push(walk, ROOT, walk_wants_among(walk, ROOT, STRAYS + 1));
}

INLINE const Node *walk_pop(Walk *walk) { return &walk->tree->nodes[walk->stack[--walk->depth]]; }

INLINE void walk_into(Walk *walk, const Node *node) {
    walk_push(walk, node->first, walk_wants_among(walk, node->first, node->count));
}

/* NULL after the last. */
INLINE const Node *walk_next_leaf(Walk *walk) {
    while (walk->depth) {
        const Node *node = walk_pop(walk);
        if (node->is_leaf) return node;
        walk_into(walk, node);
    }
    return NULL;
}

/* Which of the eight boxes from `first`, and before `end`, touch `box`. */
INLINE unsigned boxes_touching(Boxes boxes, int32_t first, int32_t end, Box box) {
    Ints across =
        (FLOATS(boxes.left + first) <= box.right) & (FLOATS(boxes.right + first) >= box.left);
    Ints down =
        (FLOATS(boxes.top + first) <= box.bottom) & (FLOATS(boxes.bottom + first) >= box.top);
    return lanes_mask(across & down) & first_lanes(end - first);
}

/* The squared distance from a point to each of eight boxes. */
INLINE Floats boxes_distance(Boxes boxes, int32_t first, Vec2 to) {
    Floats x = lanes_max(FLOATS(boxes.left + first) - to.x, to.x - FLOATS(boxes.right + first));
    Floats y = lanes_max(FLOATS(boxes.top + first) - to.y, to.y - FLOATS(boxes.bottom + first));
    return lanes_squared(lanes_max(x, all(0)), lanes_max(y, all(0)));
}

INLINE float box_distance(Box box, Vec2 to) {
    Vec2 apart = vec_sub(box_closest(box, to), to);
    return vec_dot(apart, apart);
}

/* Runs the statement with `number` set to each box in a range that touches `box`. `break` does not
 * leave it. */
#define EACH_TOUCHING(number, boxes, first, count, box) \
    for (int32_t number##_base = (first), number##_end = number##_base + (count), number; \
         number##_base < number##_end; number##_base += LANES) \
        EACH_LANE(number##_lane, boxes_touching(boxes, number##_base, number##_end, box)) \
    if ((number) = number##_base + (int32_t)number##_lane, true)

enum { MAX_NEARBY = 256 };

/* A copy of some runs' boxes, packed so that each of many small boxes can be tested cheaply. */
typedef struct Nearby {
    float left[MAX_NEARBY + LANES], top[MAX_NEARBY + LANES];
    float right[MAX_NEARBY + LANES], bottom[MAX_NEARBY + LANES];
    int32_t run[MAX_NEARBY + LANES];
    int32_t count;
    uint32_t flags; /* of the leaves that they are in */
} Nearby;

INLINE Boxes nearby_boxes(Nearby *nearby) {
    return (Boxes){nearby->left, nearby->top, nearby->right, nearby->bottom};
}

/* Refills `nearby` from a walk. It stops with the walk unfinished if it has no more room. The runs
 * of `own`, if given, come first. */
INLINE void nearby_fill(Nearby *nearby, Walk *walk, const Node *own) {
    enum { MAX_BLOCKS = 128 };
    const Boxes boxes = walk->tree->run_boxes;
    const Box box = walk->box;
    uint8_t masks[MAX_BLOCKS + PACK_BATCH];
    int32_t bases[MAX_BLOCKS + PACK_BATCH], blocks = 0, count = 0;
    nearby->flags = 0;
    for (const Node *leaf = own ? own : walk_next_leaf(walk); leaf;) {
        nearby->flags |= leaf->flags;
        for (int32_t base = leaf->first, end = base + leaf->count; base < end;
             base += LANES, blocks++) {
            bases[blocks] = base;
            count += __builtin_popcount(masks[blocks] = boxes_touching(boxes, base, end, box));
        }
        if (count > MAX_NEARBY - RUNS_PER_LEAF || blocks > MAX_BLOCKS - RUNS_PER_LEAF / LANES)
            break;
        leaf = walk_next_leaf(walk);
        if (own && leaf == own) leaf = walk_next_leaf(walk);
    }
    nearby->count = pack_lanes(walk->tree, masks, bases, blocks, nearby->run, NULL);
    for (int32_t i = 0; i < count; i++)
        boxes_set(nearby_boxes(nearby), i, boxes_get(boxes, nearby->run[i]));
    FLOATS(nearby->left + count) = all(NAN);
}

/* Which of the eight from `first` touch `box`. Those past the end touch nothing. */
INLINE unsigned nearby_touching(Nearby *nearby, int32_t first, Box box) {
    return boxes_touching(nearby_boxes(nearby), first, first + LANES, box);
}
