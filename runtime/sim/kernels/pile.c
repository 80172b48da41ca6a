/* Separation where entities are too thick to list each run's neighbours. */
#include "base/maths.h"
#include "base/random.h"
#include "sim/kernels/overlap.h"

enum { HEEDED = 32, LONGEST_PUSH_IN_RADII = 4 };

void KERNEL(part_lanes)(const World *world, const Run *run, unsigned lanes) {
    EACH_LANE(lane, lanes) {
        uint64_t stream = (uint64_t)world->tick << 32 | lane_slot(run, lane);
        Vec2 way = maths_direction((float)(random_next(&stream) * TAU));
        float length = run->radius[lane] * (1 + (float)random_next(&stream));
        Vec2 *push = &world->tree->handover[run->item[lane]];
        *push = vec_along(*push, way, length / greater(mass_of(world, run, lane), 1));
    }
}

typedef struct Heeding {
    const Run *run;
    Bodies bodies;
    Sums sums;
    Ints overlaps; /* counted downwards, since true is -1 */
} Heeding;

/* Returns which lanes have heeded enough. */
INLINE unsigned heed_run(const World *world, Heeding *own, const Run *other, Box box) {
    bool weighs = lanes_with(own->run, HAS_MASS) | lanes_with(other, HAS_MASS);
    EACH_LANE(lane, lanes_near(bodies_of(world, other, false), box)) {
        Bodies one = {all(other->x[lane]), all(other->y[lane]), all(other->radius[lane]),
                      all(mass_of(world, other, lane))};
        Floats depth = depth_of(own->bodies, one);
        add_overlap(&own->sums, own->bodies, one, depth, weighs);
        own->overlaps += depth > 0;
    }
    return lanes_mask(own->overlaps < -HEEDED);
}

/* Starts with the run's own leaf, and stops once every lane has heeded enough. */
static void separate_run(const World *world, const Node *leaf, int32_t number) {
    const Quadtree *tree = world->tree;
    const Run *run = &tree->runs[number];
    const Box box = boxes_get(tree->run_boxes, number);
    Heeding own = {.run = run, .bodies = bodies_of(world, run, true)};
    unsigned wanted = lanes_with(run, SEPARATES), piled = 0;
    for (int32_t i = 0, next = number; i < leaf->count && wanted & ~piled; i++) {
        piled = heed_run(world, &own, &tree->runs[next], box);
        if (++next == leaf->first + leaf->count) next = leaf->first;
    }
    Walk walk;
    walk_start(&walk, tree, box, (Filter){.flags = SEPARATES});
    for (const Node *other; wanted & ~piled && (other = walk_next_leaf(&walk));) {
        if (other == leaf) continue;
        EACH_TOUCHING(next, tree->run_boxes, other->first, other->count, box)
        if (wanted & ~piled) piled = heed_run(world, &own, &tree->runs[next], box);
    }
    store_pushes(world, run, own.bodies.radius, own.sums);
    EACH_LANE(lane, piled & wanted) {
        Vec2 *push = &tree->handover[run->item[lane]];
        *push = vec_limit(*push, LONGEST_PUSH_IN_RADII * run->radius[lane]);
    }
}

void KERNEL(separate_pile)(const World *world, const Node *leaf) {
    for (int32_t number = leaf->first; number < leaf->first + leaf->count; number++)
        if (lanes_with(&world->tree->runs[number], SEPARATES)) separate_run(world, leaf, number);
}
