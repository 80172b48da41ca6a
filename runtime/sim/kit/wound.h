/* Damage that has already passed the rules about its source. It is inline for contacts. */
#pragma once
#include "sim/store/entity.h"
#include "sim/store/slots.h"

/* For an entity with shields, resistance, shared health or an on_damage hook. */
double wound_armoured(World *world, int32_t slot, double amount, int32_t source);

static inline bool can_be_hurt(const World *world, int32_t slot) {
    return is_alive(world, slot) && world->health[slot] < INFINITY;
}

/* The share of a number that may be error, when it was written in decimal and then multiplied. */
#define ROUNDING 0x1p-51

/* Adds to its health or shielding, and notes in `health_slack` what rounding may have left over.
 * Whole numbers and halves leave nothing, and so never touch that column. */
static inline void add_to_pool(World *world, int32_t slot, double *pool, double change) {
    double sum = *pool + change, added = sum - *pool;
    double dropped = (*pool - (sum - added)) + (change - added);
    bool is_exact = dropped == 0 && fabs(change) < FAR && (float)change == change;
    if (!is_exact) world->health_slack[slot] += fabs(change) * ROUNDING - dropped;
    *pool = sum;
}

/* Whether its health is at most `level`, but for rounding. */
static inline bool is_down_to(const World *world, int32_t slot, double level) {
    double slack = world->health_slack[slot] + world->max_health[slot] * ROUNDING;
    return world->health[slot] <= level || world->health[slot] - level <= slack;
}

static inline double lose_health(World *world, int32_t slot, double amount) {
    double *health = &world->health[slot], lost = amount < *health ? amount : *health;
    add_to_pool(world, slot, health, -lost);
    /* The first test spares most blows from reading two more columns. */
    if (*health < amount && is_down_to(world, slot, 0)) *health = 0;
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
