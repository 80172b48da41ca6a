#include "sim/kit/weapons.h"
#include "sim/spatial/targets.h"
#include "sim/store/factions.h"
#include "sim/store/loadout.h"
#include "sim/store/refresh.h"
#include "sim/store/slots.h"
#include "sim/systems.h"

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
    pool_release(&world->weapon_pool, slot);
    refresh_entity(world, holder);
    return true;
}

static bool is_ready(const World *world, const Weapon *weapon) {
    uint32_t flags = world->flags[weapon->holder];
    return weapon->ready <= world->tick &&
           (flags & (IS_ALIVE | IS_STUNNED | IS_HALTED)) == IS_ALIVE;
}

static void start_cooldown(const World *world, Weapon *weapon) {
    double seconds =
        weapon_type_of(world, weapon)->cooldown / TRAIT(world, weapon->holder, attack_rate);
    weapon->ready = world->tick + ticks_in(fmax(seconds, TICK_SECONDS / 2));
}

bool weapons_trigger(World *world, int32_t holder, uint32_t type) {
    EACH_WEAPON(weapon, world, holder) {
        if (weapon->type != type || !is_ready(world, weapon)) continue;
        start_cooldown(world, weapon);
        return true;
    }
    return false;
}

double weapons_wait(const World *world, int32_t holder, uint32_t type) {
    double ticks = INFINITY;
    EACH_WEAPON(weapon, world, holder) {
        if (weapon->type == type) ticks = fmin(ticks, (double)weapon->ready - world->tick);
    }
    return isinf(ticks) ? -1 : fmax(ticks, 0) / TICK_RATE;
}

void weapons_step(World *world) {
    const int32_t *active = pool_active(&world->weapon_pool);
    for (int32_t i = 0; i < world->weapon_pool.count; i++) {
        Weapon *weapon = &world->weapons[active[i]];
        const WeaponType *type = weapon_type_of(world, weapon);
        if (!type->automatic || !is_ready(world, weapon)) continue;
        int32_t target =
            targets_for_weapon(world, weapon->holder, type->targets, (float)type->range);
        if (target == NO_SLOT) continue;
        start_cooldown(world, weapon);
        LIST_PUSH(world->events, (Event){EVENT_ATTACK, weapon->type, weapon->holder, target, 0});
    }
}
