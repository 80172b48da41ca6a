#include "sim/spatial/targets.h"
#include "sim/kernels/kernels.h"

int32_t targets_search(const World *world, Vec2 from, int32_t slot, Relation relation,
                       float range) {
    Query query = {.x = from.x, .y = from.y, .range = range, .asker = slot, .relation = relation};
    return world->kernels->nearest(world, &query, filter_for(world, &query));
}

int32_t targets_for_weapon(const World *world, int32_t slot, Relation relation, float range) {
    const Vec2 *starts = world->position;
    int32_t target = living_slot_of(world, world->target[slot]);
    if (target != NO_SLOT && world->flags[target] & IS_TANGIBLE &&
        (relation == RELATION_ANY || relation_of(world, slot, target) == relation) &&
        is_in_reach(starts, slot, target, range + world->radius[target]))
        return target;
    return relation == RELATION_ENEMY ? nearest_enemy_of(world, starts, slot, range)
                                      : targets_search(world, starts[slot], slot, relation, range);
}

FoundSlot targets_quarry(World *world, int32_t slot, Relation relation) {
    if (target_taken_as(world, slot, relation) == NO_SLOT) quadtree_catch_up(world);
    return choose_quarry(world, world->position, slot, relation, false);
}
