/* Which entities Lua has to visit. The rest cost it nothing. */
#pragma once
#include "sim/world.h"

/* Lists in `update_order` the entities with on_update, as batches: a profile, a count, then that
 * many slots. */
void schedule_updates(World *world);
/* One item of `update_order`. Lua that is not compiled would allocate to read it for itself. */
FoundSlot schedule_update_at(const World *world, int32_t position);
/* If many profiles update in a block, fetches the columns that most hooks use, and returns how many
 * slots it has. Otherwise 0. */
int32_t schedule_warm(const World *world, int32_t block);
/* Asks for the entity to be in schedule_wakers from a moment on, unless it is due sooner. */
void schedule_wake(World *world, int32_t slot, double moment);
/* The same at the end of a period that follows `last`, as in periods.h. Returns that moment. */
double schedule_wake_in(World *world, int32_t slot, double last, double seconds);
/* Appends the entities that are due to `results`, and clears their wake. */
void schedule_wakers(World *world);
/* Kills what should die with an owner who has died. Returns whether there was any. */
bool schedule_orphans(World *world);
