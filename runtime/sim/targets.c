#include "sim/targets.h"
#include "sim/kernels.h"

static bool is_in_range(const Vec2 *starts, int32_t slot, int32_t other, float reach) {
    Vec2 apart = vec_sub(starts[other], starts[slot]);
    return vec_dot(apart, apart) <= reach * reach;
}

static int32_t search(const World *world, Vec2 from, int32_t slot, Relation relation, float range) {
    Query query = {.x = from.x, .y = from.y, .range = range, .asker = slot, .relation = relation};
    return world->kernels->nearest(world, &query, filter_for(world, &query));
}

int32_t targets_nearest_enemy(const World *world, const Vec2 *starts, int32_t slot, float range) {
    if (world->flags[slot] & SENSES) {
        int32_t nearest = world->nearest_enemy[slot];
        if (nearest == NO_SLOT ||
            is_in_range(starts, slot, nearest, range + world->radius[nearest]))
            return nearest;
        /* A larger enemy that is further off may still reach into range. */
        if (!is_in_range(starts, slot, nearest, range + world->largest_radius)) return NO_SLOT;
    }
    return search(world, starts[slot], slot, RELATION_ENEMY, range);
}

int32_t targets_for_weapon(const World *world, int32_t slot, Relation relation, float range) {
    const Vec2 *starts = world->position;
    int32_t target = living_slot_of(world, world->target[slot]);
    if (target != NO_SLOT && world->flags[target] & IS_TANGIBLE &&
        (relation == RELATION_ANY || factions_relation(world, slot, target) == relation) &&
        is_in_range(starts, slot, target, range + world->radius[target]))
        return target;
    return relation == RELATION_ENEMY ? targets_nearest_enemy(world, starts, slot, range)
                                      : search(world, starts[slot], slot, relation, range);
}
