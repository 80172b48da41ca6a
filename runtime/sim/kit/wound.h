/* Damage that has already passed the rules about its source. It is inline for contacts. */
#pragma once
#include "sim/store/entity.h"
#include "sim/store/slots.h"

/* For an entity with shields, resistance, shared health or an on_damage hook. */
double wound_armoured(World *world, int32_t slot, double amount, int32_t source);

static inline bool can_be_hurt(const World *world, int32_t slot) {
    return is_alive(world, slot) && world->health[slot] < INFINITY;
}

static inline double lose_health(World *world, int32_t slot, double amount) {
    double lost = amount < world->health[slot] ? amount : world->health[slot];
    world->health[slot] -= lost;
    return lost;
}

static inline double wound(World *world, int32_t slot, double amount, int32_t source) {
    if (world->flags[slot] & IS_ARMOURED) return wound_armoured(world, slot, amount, source);
    if (!can_be_hurt(world, slot) || !(amount > 0)) return 0;
    double lost = lose_health(world, slot, amount);
    world->hurt_after[slot] = world->tick + 1;
    if (world->health[slot] <= 0) entity_kill(world, slot, source);
    return lost;
}
