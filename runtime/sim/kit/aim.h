/* Whom a weapon attacks: its holder's target, or else the one that it prefers, among those that it
 * can hit. `slot` is the holder. */
#pragma once
#include "sim/world.h"

/* Among those in range, or NO_SLOT. Unless `may_search`, it gives up if the nearest is hidden. The
 * walls must be up to date. */
int32_t aim_in_step(World *world, int32_t slot, const WeaponType *type, bool may_search);
/* Between steps. If it can hit nobody in range, this is the holder's quarry, hidden or not. */
FoundSlot aim_at_will(World *world, int32_t slot, uint32_t weapon);
/* Between steps: whether no wall keeps the weapon from the target, at any range. */
bool aim_is_clear(World *world, int32_t slot, uint32_t weapon, int32_t target);
