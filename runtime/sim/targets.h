/* Whom an entity steers by. */
#pragma once
#include "sim/access.h"
#include "sim/systems.h"

/* Its target, or else the nearest enemy in sight, or NO_SLOT. */
static inline int32_t quarry_of(const World *world, const Vec2 *starts, int32_t slot) {
    int32_t target = living_slot_of(world, world->target[slot]);
    if (target != NO_SLOT) return target;
    return targets_nearest_enemy(world, starts, slot, TRAITF(world, slot, sight));
}
