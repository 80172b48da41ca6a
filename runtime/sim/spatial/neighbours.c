#include "sim/kernels/kernels.h"
#include "sim/store/slots.h"
#include "sim/systems.h"

static void visit_leaves(void *context, int index) {
    const World *world = context;
    const Quadtree *tree = world->tree;
    int32_t end = lesser_int((index + 1) * LEAVES_PER_TASK, tree->leaves.count);
    for (int32_t i = index * LEAVES_PER_TASK; i < end; i++) {
        const Node *leaf = &tree->nodes[tree->leaves.items[i]];
        if (leaf->flags & SEPARATES) world->kernels->separate_leaf(world, leaf);
        if (leaf->flags & SENSES) world->kernels->sense_leaf(world, leaf);
        if (leaf->flags & FLOCKS) world->kernels->flock_leaf(world, leaf);
    }
}

void neighbours_step(World *world) {
    run_tasks(world, visit_leaves, world, tasks_for(world->tree->leaves.count, LEAVES_PER_TASK));
}
