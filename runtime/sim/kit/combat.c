#include "sim/kit/combat.h"
#include "sim/kit/schedule.h"
#include "sim/kit/wound.h"
#include "sim/store/factions.h"

static double lose_shielding(World *world, int32_t slot, double amount) {
    double *shielding = &world->shielding[slot], before = *shielding, lost = fmin(amount, before);
    if (lost == 0) return 0;
    add_to_pool(world, slot, shielding, -lost);
    if (*shielding > 0 && *shielding < amount &&
        *shielding <= world->health_slack[slot] + before * ROUNDING) {
        world->health_slack[slot] -= *shielding;
        *shielding = 0;
    }
    return lost;
}

double wound_armoured(World *world, int32_t slot, double amount, int32_t source) {
    int32_t holder = health_holder_of(world, slot);
    amount *= TRAIT(world, slot, damage_taken);
    if (holder != slot) amount *= TRAIT(world, holder, damage_taken);
    if (!can_be_hurt(world, holder) || !(amount > 0)) return 0;
    double absorbed = lose_shielding(world, holder, amount);
    double applied = absorbed + lose_health(world, holder, amount - absorbed);
    world->hurt_after[slot] = world->tick + 1;
    emit(world, EVENT_DAMAGE, slot, source, applied);
    if (holder != slot) emit(world, EVENT_DAMAGE, holder, source, applied);
    if (world->health[holder] <= 0) entity_kill(world, holder, source);
    return applied;
}

static bool is_forbidden(const World *world, int32_t slot, int32_t source, Relation forbidden,
                         bool friendly_fire) {
    return source != NO_SLOT && !friendly_fire && relation_of(world, source, slot) == forbidden;
}

double combat_damage(World *world, int32_t slot, double amount, int32_t source,
                     bool friendly_fire) {
    if (is_forbidden(world, slot, source, RELATION_ALLY, friendly_fire)) return 0;
    if (source != NO_SLOT) amount *= TRAIT(world, source, damage_dealt);
    return wound(world, slot, amount, source);
}

double combat_heal(World *world, int32_t slot, double amount, int32_t source, bool friendly_fire) {
    int32_t holder = health_holder_of(world, slot);
    if (!can_be_hurt(world, holder) ||
        is_forbidden(world, slot, source, RELATION_ENEMY, friendly_fire))
        return 0;
    double missing = world->max_health[holder] - world->health[holder];
    if (amount < missing)
        add_to_pool(world, holder, &world->health[holder], amount);
    else if (missing > 0)
        combat_set_health(world, holder, world->max_health[holder]);
    return fmin(amount, missing);
}

double combat_shield(World *world, int32_t slot, double amount, int32_t source,
                     bool friendly_fire) {
    int32_t holder = health_holder_of(world, slot);
    if (!can_be_hurt(world, holder) ||
        is_forbidden(world, slot, source, RELATION_ENEMY, friendly_fire))
        return 0;
    amount = fmin(amount, FAR - world->shielding[holder]);
    add_to_pool(world, holder, &world->shielding[holder], amount);
    combat_set_shielding(world, holder, world->shielding[holder]);
    return amount;
}

void combat_set_health(World *world, int32_t slot, double health) {
    int32_t holder = health_holder_of(world, slot);
    if (!can_be_hurt(world, holder)) return;
    if (world->health_slack[holder] != 0) world->health_slack[holder] = 0;
    bool has_fallen = health < world->health[holder];
    world->health[holder] = fmin(fmax(health, 0), world->max_health[holder]);
    if (health <= 0) entity_kill(world, holder, NO_SLOT);
    /* A phase may be waiting for its health to fall. */
    else if (has_fallen && traits_row(world, holder)->listens >> EVENT_DAMAGE & 1)
        schedule_wake(world, holder, world->tick);
}

bool combat_is_down_to(const World *world, int32_t slot, double fraction) {
    int32_t holder = health_holder_of(world, slot);
    double most = world->max_health[holder];
    return most < INFINITY && is_down_to(world, holder, fraction * most);
}

void combat_set_shielding(World *world, int32_t slot, double shielding) {
    int32_t holder = health_holder_of(world, slot);
    world->shielding[holder] = fmin(shielding, FAR);
    if (is_alive(world, holder)) world->flags[holder] |= IS_ARMOURED;
}
