/* Which entities Lua has to visit. The rest cost it nothing. */
#pragma once
#include "sim/world.h"

/* The entities with on_update, as batches: a profile, a count, then that many slots. */
const Slots *schedule_updates(World *world);
/* Asks for the entity to be in schedule_wakers from `tick` on, unless it is due sooner. */
void schedule_wake(World *world, int32_t slot, double tick);
/* Appends to `results` two positions, then between those the entities that are due, and clears
 * their wake. Returns where that starts. */
int32_t schedule_wakers(World *world);
/* Kills what should die with an owner who has died. Returns whether there was any. */
bool schedule_orphans(World *world);
