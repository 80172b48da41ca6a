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

/* How far each lane overlaps another entity, as a multiple of their distance. `other` points at
 * its x in a run. */
INLINE Floats depth_of(const Sums *sums, const float *other) {
    Floats squared =
        lanes_squared(FLOATS(sums->run->x) - other[0], FLOATS(sums->run->y) - other[LANES]);
    Floats reach = sums->radius + other[offsetof(Run, radius) / sizeof(float)];
    return lanes_max(reach / lanes_sqrt(squared + TINY_SQUARE) - 1, all(0));
}

/* Masses count only if `weighs`. Returns what each lane takes from the other entity's push. */
INLINE Points add_overlap(Sums *sums, const float *other, Floats depth, bool weighs, float mass) {
    Floats x = FLOATS(sums->run->x) - other[0], y = FLOATS(sums->run->y) - other[LANES];
    Floats own = depth, others = depth;
    if (weighs) {
        Floats per_mass = 2 * depth / (sums->mass + mass);
        own = per_mass * mass, others = per_mass * sums->mass;
    }
    sums->push.x += x * own;
    sums->push.y += y * own;
    sums->closeness += depth;
    return (Points){x * others, y * others};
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
