/* Whom an entity steers by. */
#pragma once
#include "sim/access.h"
#include "sim/systems.h"
#include "sim/walls.h"

/* Its target, or else the nearest enemy in sight, or NO_SLOT. */
static inline int32_t quarry_of(const World *world, const Vec2 *starts, int32_t slot) {
    int32_t target = living_slot_of(world, world->target[slot]);
    if (target != NO_SLOT) return target;
    return targets_nearest_enemy(world, starts, slot, TRAITF(world, slot, sight));
}

/* The quarry's position, or the next point on the way there round the walls. */
static inline Vec2 waypoint_to(const World *world, const Vec2 *starts, int32_t slot, int32_t quarry) {
    if (!(world->flags[quarry] & IS_FLOW_GOAL) || world->flags[slot] & (IS_GHOST | IS_PROJECTILE)) return starts[quarry];
    return flow_waypoint(world->walls, starts[slot], quarry, starts[quarry]);
}
