/* Whom an entity steers by and attacks. These read only the quadtree and `starts`, the positions at
 * the start of the tick, so any thread may call those that take a const World. Each gives a slot or
 * NO_SLOT. */
#pragma once
#include "sim/navigation/routes.h"
#include "sim/store/factions.h"
#include "sim/store/slots.h"

int32_t targets_search(const World *world, Vec2 from, int32_t slot, Relation relation, float range);
int32_t targets_for_weapon(const World *world, int32_t slot, Relation relation, float range);
/* An entity's quarry as things stand between steps, among those with this relation to it. */
FoundSlot targets_quarry(World *world, int32_t slot, Relation relation);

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

/* Any target will do for an enemy. For an ally or a neutral, it must be one. */
static inline int32_t target_taken_as(const World *world, int32_t slot, Relation relation) {
    int32_t target = living_slot_of(world, world->target[slot]);
    bool takes_any = relation == RELATION_ENEMY || relation == RELATION_ANY;
    return target == NO_SLOT || takes_any || relation_of(world, slot, target) == relation ? target
                                                                                          : NO_SLOT;
}

/* Its target, or else the nearest in sight. Only a step knows each entity's `nearest_enemy`. */
static inline int32_t choose_quarry(const World *world, const Vec2 *starts, int32_t slot,
                                    Relation relation, bool is_in_step) {
    int32_t target = target_taken_as(world, slot, relation);
    if (target != NO_SLOT) return target;
    float sight = TRAITF(world, slot, sight);
    return is_in_step && relation == RELATION_ENEMY
               ? nearest_enemy_of(world, starts, slot, sight)
               : targets_search(world, starts[slot], slot, relation, sight);
}

static inline int32_t quarry_of(const World *world, const Vec2 *starts, int32_t slot) {
    return choose_quarry(world, starts, slot, RELATION_ENEMY, true);
}
