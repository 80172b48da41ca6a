/* What both ways of separating a leaf share: one overlap, and what becomes of the sums. */
#pragma once
#include "sim/kernels/walk.h"
#include "sim/traits.h"

#define TINY_SQUARE 1e-20f
#define TINY_DISTANCE 1e-10f

/* A run, and the sum of each lane's overlaps. */
typedef struct Sums {
    const Run *run;
    Floats radius; /* far below zero in a lane that does not separate */
    Floats mass;
    Points push;
    Floats closeness; /* huge for each neighbour on the very same point, itself included */
} Sums;

INLINE float mass_of(const World *world, const Run *run, unsigned lane) {
    return run->entry[lane] & HAS_MASS ? TRAITF(world, lane_slot(run, lane), mass) : 1;
}

INLINE Sums sums_for(const World *world, const Run *run, Points start) {
    Ints separates = lanes_flagged(run, SEPARATES) >> 31;
    Floats radius = (Floats)lanes_pick(separates, INTS(run->radius), (Ints)all(-FAR));
    float mass[LANES] = {1, 1, 1, 1, 1, 1, 1, 1};
    EACH_LANE(lane, lanes_with(run, HAS_MASS)) mass[lane] = mass_of(world, run, lane);
    return (Sums){run, radius, FLOATS(mass), start, all(0)};
}

/* What each lane is compared with. */
typedef struct Others {
    Floats x, y, radius, mass;
} Others;

/* One entity for every lane. `place` points at its x in a run. */
INLINE Others one_other(const float *place, float mass) {
    return (Others){all(place[0]), all(place[LANES]),
                    all(place[offsetof(Run, radius) / sizeof(float)]), all(mass)};
}

/* How far each lane overlaps its other, as a multiple of their distance. */
INLINE Floats depth_of(const Sums *sums, Others others) {
    Floats squared =
        lanes_squared(FLOATS(sums->run->x) - others.x, FLOATS(sums->run->y) - others.y);
    return lanes_max((sums->radius + others.radius) / lanes_sqrt(squared + TINY_SQUARE) - 1,
                     all(0));
}

/* Masses count only if `weighs`. Returns what each lane takes from its other's push. */
INLINE Points add_overlap(Sums *sums, Others others, Floats depth, bool weighs) {
    Floats x = FLOATS(sums->run->x) - others.x, y = FLOATS(sums->run->y) - others.y;
    Floats own = depth, theirs = depth;
    if (weighs) {
        Floats per_mass = 2 * depth / (sums->mass + others.mass);
        own = per_mass * others.mass, theirs = per_mass * sums->mass;
    }
    sums->push.x += x * own;
    sums->push.y += y * own;
    sums->closeness += depth;
    return (Points){x * theirs, y * theirs};
}

/* The lanes that separate and reach into a box. */
INLINE unsigned lanes_near(const Run *run, const Box *box) {
    Floats x = FLOATS(run->x), y = FLOATS(run->y);
    Floats gap = lanes_max(lanes_max(box->left - x, x - box->right),
                           lanes_max(box->top - y, y - box->bottom));
    return lanes_mask((gap < FLOATS(run->radius)) & lanes_flagged(run, SEPARATES));
}

/* Entities on one point have no direction apart, so each takes one from its id. */
void KERNEL(part_lanes)(const World *world, const Run *run, unsigned lanes);

INLINE void store_pushes(const World *world, const Sums *sums) {
    const Run *run = sums->run;
    points_scatter(world->tree->push_of_item, run->item, sums->push);
    unsigned shared = lanes_mask((sums->closeness > sums->radius * (2.01f / TINY_DISTANCE)) &
                                 lanes_flagged(run, SEPARATES));
    if (shared) KERNEL(part_lanes)(world, run, shared);
}

void KERNEL(separate_pile)(const World *world, const Node *leaf);
