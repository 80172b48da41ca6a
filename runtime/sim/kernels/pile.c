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
        Vec2 *push = &world->tree->push_of_item[run->item[lane]];
        *push = vec_along(*push, way, length / greater(mass_of(world, run, lane), 1));
    }
}

/* Overlaps are counted downwards, since true is -1. Returns which lanes have heeded enough. */
INLINE unsigned heed_run(const World *world, Sums *sums, Ints *overlaps, const Run *other,
                         Box box) {
    bool weighs = lanes_with(sums->run, HAS_MASS) | lanes_with(other, HAS_MASS);
    EACH_LANE(lane, lanes_near(other, &box)) {
        Others one = one_other(&other->x[lane], mass_of(world, other, lane));
        Floats depth = depth_of(sums, one);
        add_overlap(sums, one, depth, weighs);
        *overlaps += depth > 0;
    }
    return lanes_mask(*overlaps < -HEEDED);
}

/* Starts with the run's own leaf, and stops once every lane has heeded enough. */
static void separate_run(const World *world, const Node *leaf, int32_t number) {
    const Quadtree *tree = world->tree;
    const Run *run = &tree->runs[number];
    const Box box = boxes_get(tree->run_boxes, number);
    Sums sums = sums_for(world, run, (Points){0});
    Ints overlaps = {0};
    unsigned wanted = lanes_with(run, SEPARATES), piled = 0;
    for (int32_t i = 0, next = number; i < leaf->count && wanted & ~piled; i++) {
        piled = heed_run(world, &sums, &overlaps, &tree->runs[next], box);
        if (++next == leaf->first + leaf->count) next = leaf->first;
    }
    Walk walk;
    walk_start(&walk, tree, box, (Filter){.flags = SEPARATES});
    for (const Node *other; wanted & ~piled && (other = walk_next_leaf(&walk));) {
        if (other == leaf) continue;
        EACH_TOUCHING(next, tree->run_boxes, other->first, other->count, box)
        if (wanted & ~piled) piled = heed_run(world, &sums, &overlaps, &tree->runs[next], box);
    }
    store_pushes(world, &sums);
    EACH_LANE(lane, piled & wanted) {
        Vec2 *push = &tree->push_of_item[run->item[lane]];
        *push = vec_limit(*push, LONGEST_PUSH_IN_RADII * run->radius[lane]);
    }
}

void KERNEL(separate_pile)(const World *world, const Node *leaf) {
    for (int32_t number = leaf->first; number < leaf->first + leaf->count; number++)
        if (lanes_with(&world->tree->runs[number], SEPARATES)) separate_run(world, leaf, number);
}
