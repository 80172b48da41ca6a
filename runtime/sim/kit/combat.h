/* Damage, healing and shields. `source` may be NO_SLOT. Each returns the amount that it applied. */
#pragma once
#include "sim/world.h"

/* Does nothing to the source's allies, unless `friendly_fire`. What a shield absorbs counts. */
double combat_damage(World *world, int32_t slot, double amount, int32_t source, bool friendly_fire);
/* These two do nothing for the source's enemies, unless `friendly_fire`. */
double combat_heal(World *world, int32_t slot, double amount, int32_t source, bool friendly_fire);
double combat_shield(World *world, int32_t slot, double amount, int32_t source, bool friendly_fire);

/* Whether its health has fallen to this fraction of the most, but for rounding. */
bool combat_is_down_to(const World *world, int32_t slot, double fraction);

void combat_set_health(World *world, int32_t slot, double health);
void combat_set_shielding(World *world, int32_t slot, double shielding);
