#include "sim/access.h"
#include "sim/kernels.h"
#include "sim/walls.h"

int32_t query_all(World *world, const Query *query) {
    quadtree_catch_up(world);
    int32_t start = results_open(world, 0);
    world->kernels->collect(world, query, filter_for(world, query), &world->results);
    return results_close(world, start);
}

int32_t query_profiles(World *world, const bool *wanted) {
    const int32_t *active = pool_active(&world->entities);
    int32_t start = results_open(world, world->entities.count + 1);
    Slots *results = &world->results;
    for (int32_t i = 0; i < world->entities.count; i++) {
        results->items[results->count] = active[i];
        results->count += wanted[world->profile[active[i]]];
    }
    return results_close(world, start);
}

FoundSlot query_first(World *world, const bool *wanted) {
    const int32_t *active = pool_active(&world->entities);
    for (int32_t i = 0; i < world->entities.count; i++)
        if (wanted[world->profile[active[i]]] && is_alive(world, active[i])) return active[i];
    return NO_SLOT;
}

FoundSlot query_nearest(World *world, const Query *query) {
    quadtree_catch_up(world);
    return world->kernels->nearest(world, query, filter_for(world, query));
}

float query_ray_entry(const World *world, const Query *query, int32_t slot) {
    Vec2 from = vec_sub((Vec2){query->x, query->y}, world->position[slot]);
    return circle_entry(from, (Vec2){query->dx, query->dy}, query->range + world->radius[slot]);
}

FoundSlot query_wall(World *world, const Query *query, int32_t ignored, float *fraction) {
    walls_catch_up(world);
    WallHit hit = walls_first(world->walls, (Vec2){query->x, query->y},
                              (Vec2){query->dx, query->dy}, query->range, query->asker, ignored);
    *fraction = hit.time;
    return hit.wall;
}

int32_t query_leaves(World *world, Box *boxes, int32_t most) {
    quadtree_catch_up(world);
    const Quadtree *tree = world->tree;
    int32_t count = lesser_int(tree->leaves.count, most);
    for (int32_t i = 0; i < count; i++) boxes[i] = tree->nodes[tree->leaves.items[i]].box;
    return count;
}
