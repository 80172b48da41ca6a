/* The weapons that an entity holds, and what they add to it. */
#pragma once
#include "sim/world.h"

#define EACH_WEAPON(weapon, world, holder) \
    for (Weapon *weapon = weapon_at(world, (world)->first_weapon[holder]); weapon; \
         (weapon) = weapon_at(world, (weapon)->next))

static inline Weapon *weapon_at(const World *world, uint32_t link) {
    return link ? &world->weapons[link - 1] : NULL;
}

static inline const WeaponType *weapon_type_of(const World *world, const Weapon *weapon) {
    return &world->definitions.weapons[weapon->type];
}

double loadout_health_modifier(const World *world, int32_t holder);
/* Whether any of them attacks enemies by itself. */
bool loadout_seeks_enemies(const World *world, int32_t holder);
