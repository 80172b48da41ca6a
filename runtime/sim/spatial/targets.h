/* Whom an entity steers by and attacks. These read only the quadtree and `starts`, the positions at
 * the start of the tick, so any thread may call them. Each gives a slot or NO_SLOT. */
#pragma once
#include "sim/navigation/flow.h"
#include "sim/store/factions.h"
#include "sim/store/slots.h"

int32_t targets_search(const World *world, Vec2 from, int32_t slot, Relation relation, float range);
int32_t targets_for_weapon(const World *world, int32_t slot, Relation relation, float range);

static inline bool is_in_reach(const Vec2 *starts, int32_t slot, int32_t other, float reach) {
    Vec2 apart = vec_sub(starts[other], starts[slot]);
    return vec_dot(apart, apart) <= reach * reach;
}

static inline int32_t nearest_enemy_of(const World *world, const Vec2 *starts, int32_t slot,
                                       float range) {
    if (world->flags[slot] & SENSES) {
        int32_t nearest = world->nearest_enemy[slot];
        if (nearest == NO_SLOT || range == INFINITY) return nearest;
        /* A larger enemy that is further off may still reach into range. */
        if (!is_in_reach(starts, slot, nearest, range + world->largest_radius)) return NO_SLOT;
        if (is_in_reach(starts, slot, nearest, range + world->radius[nearest])) return nearest;
    }
    return targets_search(world, starts[slot], slot, RELATION_ENEMY, range);
}

/* Its target, or else the nearest enemy in sight. */
static inline int32_t quarry_of(const World *world, const Vec2 *starts, int32_t slot) {
    int32_t target = living_slot_of(world, world->target[slot]);
    return target != NO_SLOT ? target
                             : nearest_enemy_of(world, starts, slot, TRAITF(world, slot, sight));
}

/* The quarry's position, or the next point on the way there round the walls. */
static inline Vec2 waypoint_to(const World *world, const Vec2 *starts, int32_t slot,
                               int32_t quarry) {
    if (!world->walls->flow_count || !(world->flags[quarry] & IS_FLOW_GOAL) ||
        world->flags[slot] & (IS_GHOST | IS_PROJECTILE))
        return starts[quarry];
    return flow_waypoint(world->walls, starts[slot], quarry, starts[quarry]);
}
