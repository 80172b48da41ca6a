/* The living entities of some profiles, in order of slot. A roster is made when a script first asks
 * for a name, so a spawn pays only for the names that are in use. None of this is state. */
#pragma once
#include "sim/world.h"

typedef struct Roster Roster;

/* `wanted` has a bool for each profile. The roster lasts until world_define. */
Roster *roster_create(World *world, const bool *wanted);
int32_t roster_count(const Roster *roster);
bool roster_has(const Roster *roster, int32_t slot);
/* The lowest slot, or NO_SLOT. */
FoundSlot roster_first(const Roster *roster);
/* Adds them all to `found`, ascending. */
void roster_list(const Roster *roster, Slots *found);

void rosters_add(const Profile *profile, int32_t slot);
void rosters_remove(const Profile *profile, int32_t slot);
/* Call when the entities have been replaced. */
void rosters_refill(World *world);
/* Call when the world has more room. */
void rosters_grow(World *world);
