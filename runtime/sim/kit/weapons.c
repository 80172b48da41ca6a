#include "sim/kit/weapons.h"
#include "sim/kit/aim.h"
#include "sim/store/factions.h"
#include "sim/store/loadout.h"
#include "sim/store/periods.h"
#include "sim/store/refresh.h"
#include "sim/store/slots.h"
#include "sim/systems.h"

/* While its nearest target is behind a wall, a weapon looks for another only this often. */
enum { TICKS_BETWEEN_SEARCHES = 6 };

bool weapons_equip(World *world, int32_t holder, uint32_t type) {
    int32_t slot = pool_acquire(&world->weapon_pool);
    if (slot == NO_SLOT) return false;
    world->weapons[slot] = (Weapon){.holder = holder, .type = type, .ready = world->tick};
    uint32_t *link = &world->first_weapon[holder];
    while (*link) link = &weapon_at(world, *link)->next;
    *link = slot + 1;
    refresh_entity(world, holder);
    return true;
}

bool weapons_unequip(World *world, int32_t holder, uint32_t type) {
    uint32_t *link = &world->first_weapon[holder];
    while (*link && type && weapon_at(world, *link)->type != type)
        link = &weapon_at(world, *link)->next;
    if (!*link) return false;
    int32_t slot = (int32_t)*link - 1;
    *link = world->weapons[slot].next;
    world->weapons[slot] = (Weapon){0};
    if (world->weapon_lags[slot] != 0) world->weapon_lags[slot] = 0;
    pool_release(&world->weapon_pool, slot);
    refresh_entity(world, holder);
    return true;
}

static bool is_ready(const World *world, const Weapon *weapon) {
    uint32_t flags = world->flags[weapon->holder];
    return weapon->ready <= world->tick &&
           (flags & (IS_ALIVE | IS_STUNNED | IS_HALTED)) == IS_ALIVE;
}

/* Returns how many attacks fit in this tick. */
static int32_t start_cooldown(const World *world, Weapon *weapon) {
    double ticks = period_of(weapon_type_of(world, weapon)->cooldown) /
                   TRAIT(world, weapon->holder, attack_rate);
    double *lag = &world->weapon_lags[weapon - world->weapons], end = weapon->ready - *lag;
    int32_t attacks = 0;
    do {
        end = period_end(world->tick, end, ticks);
        attacks++;
    } while (end <= world->tick);
    period_store(world->tick, end, &weapon->ready, lag);
    return attacks;
}

int32_t weapons_trigger(World *world, int32_t holder, uint32_t type) {
    EACH_WEAPON(weapon, world, holder) {
        if (weapon->type == type && is_ready(world, weapon)) return start_cooldown(world, weapon);
    }
    return 0;
}

double weapons_wait(const World *world, int32_t holder, uint32_t type) {
    double ticks = INFINITY;
    EACH_WEAPON(weapon, world, holder) {
        if (weapon->type == type) ticks = fmin(ticks, (double)weapon->ready - world->tick);
    }
    return isinf(ticks) ? -1 : fmax(ticks, 0) / TICK_RATE;
}

static bool may_search(const World *world, const Weapon *weapon) {
    return world->tick - weapon->ready <= 1 ||
           (world->tick + (uint32_t)weapon->holder) % TICKS_BETWEEN_SEARCHES == 0;
}

void weapons_step(World *world) {
    const int32_t *active = pool_active(&world->weapon_pool);
    for (int32_t i = 0; i < world->weapon_pool.count; i++) {
        Weapon *weapon = &world->weapons[active[i]];
        const WeaponType *type = weapon_type_of(world, weapon);
        if (!type->automatic || !is_ready(world, weapon)) continue;
        int32_t target = aim_in_step(world, weapon->holder, type, may_search(world, weapon));
        if (target == NO_SLOT) continue;
        Event attack = {EVENT_ATTACK, weapon->type, weapon->holder, target, 0};
        for (int32_t left = start_cooldown(world, weapon); left; left--)
            LIST_PUSH(world->events, attack);
    }
}
