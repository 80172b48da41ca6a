/* What each entity owns. The lists are kept only once a script has asked, and are not state. */
#pragma once
#include "sim/store/rosters.h"

/* The one way to change an entity's `owner`. */
void families_set_owner(World *world, int32_t slot, EntityId owner);
/* Call as an entity dies, if the world `tracks_families`. */
void families_leave(World *world, int32_t slot);
/* Adds to `found` those on the roster that the owner has, ascending. */
void families_list(World *world, int32_t owner, const Roster *roster, Slots *found);
