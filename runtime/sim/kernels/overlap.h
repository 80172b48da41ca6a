/* What both ways of separating a leaf share: one overlap, and what becomes of the sums. */
#pragma once
#include "sim/kernels/walk.h"
#include "sim/store/traits.h"

#define TINY_SQUARE 1e-20f
#define TINY_DISTANCE 1e-10f

/* What separation needs of eight entities. */
typedef struct Bodies {
    Floats x, y;
    Floats radius; /* minus infinity in a lane that does not separate */
    Floats mass;
} Bodies;

/* Each lane's overlaps, added up. */
typedef struct Sums {
    Points push;
    Floats closeness; /* huge for each neighbour on the very same point, itself included */
} Sums;

INLINE float mass_of(const World *world, const Run *run, unsigned lane) {
    return run->entry[lane] & HAS_MASS ? TRAITF(world, lane_slot(run, lane), mass) : 1;
}

/* Masses count only if `weighs`. */
INLINE Bodies bodies_of(const World *world, const Run *run, bool weighs) {
    Ints separates = lanes_flagged(run, SEPARATES) >> 31;
    Floats radius = (Floats)lanes_pick(separates, INTS(run->radius), (Ints)all(-INFINITY));
    float mass[LANES] = {1, 1, 1, 1, 1, 1, 1, 1};
    EACH_LANE(lane, weighs ? lanes_with(run, HAS_MASS) : 0) mass[lane] = mass_of(world, run, lane);
    return (Bodies){FLOATS(run->x), FLOATS(run->y), radius, FLOATS(mass)};
}

/* How far each lane overlaps its other, as a multiple of their distance. */
INLINE Floats depth_of(Bodies own, Bodies others) {
    Floats squared = lanes_squared(own.x - others.x, own.y - others.y);
    return lanes_max((own.radius + others.radius) / lanes_sqrt(squared + TINY_SQUARE) - 1, all(0));
}

/* How far an overlap pushes each lane of `own`. */
INLINE Points push_from(Bodies own, Bodies others, Floats depth, Floats pusher_mass, bool weighs) {
    Floats share = depth;
    if (weighs) share = 2 * depth / (own.mass + others.mass) * pusher_mass;
    return (Points){(own.x - others.x) * share, (own.y - others.y) * share};
}

INLINE void add_overlap(Sums *sums, Bodies own, Bodies others, Floats depth, bool weighs) {
    Points push = push_from(own, others, depth, others.mass, weighs);
    sums->push.x += push.x;
    sums->push.y += push.y;
    sums->closeness += depth;
}

/* The lanes that separate and reach into a box. */
INLINE unsigned lanes_near(Bodies bodies, Box box) {
    Floats gap = lanes_max(lanes_max(box.left - bodies.x, bodies.x - box.right),
                           lanes_max(box.top - bodies.y, bodies.y - box.bottom));
    return lanes_mask(gap < bodies.radius);
}

/* Entities on one point have no direction apart, so each takes one from its id. */
void KERNEL(part_lanes)(const World *world, const Run *run, unsigned lanes);

INLINE void store_pushes(const World *world, const Run *run, Floats radius, Sums sums) {
    points_scatter(world->tree->handover, run->item, sums.push);
    unsigned shared = lanes_mask((sums.closeness > radius * (2.01f / TINY_DISTANCE)) &
                                 lanes_flagged(run, SEPARATES));
    if (shared) KERNEL(part_lanes)(world, run, shared);
}

void KERNEL(separate_pile)(const World *world, const Node *leaf);
