#include "sim/kit/combat.h"
#include "sim/kit/schedule.h"
#include "sim/kit/wound.h"
#include "sim/store/factions.h"

double wound_armoured(World *world, int32_t slot, double amount, int32_t source) {
    int32_t holder = health_holder_of(world, slot);
    amount *= TRAIT(world, slot, damage_taken);
    if (holder != slot) amount *= TRAIT(world, holder, damage_taken);
    if (!can_be_hurt(world, holder) || !(amount > 0)) return 0;
    double absorbed = fmin(amount, world->shielding[holder]);
    if (absorbed > 0) world->shielding[holder] -= absorbed;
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
    combat_set_health(world, holder, world->health[holder] + amount);
    return fmin(amount, missing);
}

double combat_shield(World *world, int32_t slot, double amount, int32_t source,
                     bool friendly_fire) {
    int32_t holder = health_holder_of(world, slot);
    if (!can_be_hurt(world, holder) ||
        is_forbidden(world, slot, source, RELATION_ENEMY, friendly_fire))
        return 0;
    amount = fmin(amount, FAR - world->shielding[holder]);
    combat_set_shielding(world, holder, world->shielding[holder] + amount);
    return amount;
}

void combat_set_health(World *world, int32_t slot, double health) {
    int32_t holder = health_holder_of(world, slot);
    if (!can_be_hurt(world, holder)) return;
    bool has_fallen = health < world->health[holder];
    world->health[holder] = fmin(fmax(health, 0), world->max_health[holder]);
    if (health <= 0) entity_kill(world, holder, NO_SLOT);
    /* A phase may be waiting for its health to fall. */
    else if (has_fallen && traits_row(world, holder)->listens >> EVENT_DAMAGE & 1)
        schedule_wake(world, holder, world->tick);
}

void combat_set_shielding(World *world, int32_t slot, double shielding) {
    int32_t holder = health_holder_of(world, slot);
    world->shielding[holder] = fmin(shielding, FAR);
    if (is_alive(world, holder)) world->flags[holder] |= IS_ARMOURED;
}
