/* Timed modifiers. They never write to a trait, so they come off exactly. */
#pragma once
#include "sim/world.h"

/* Adds a stack, up to the type's limit, and makes it last at least `seconds` more. Returns the
 * stacks, or 0 if the entity is dead or already has MAX_STATUSES others. */
int32_t statuses_apply(World *world, int32_t slot, uint32_t type, double seconds, int32_t source);
/* Returns whether it had the status. */
bool statuses_remove(World *world, int32_t slot, uint32_t type);
int32_t statuses_stacks(const World *world, int32_t slot, uint32_t type);
/* Removes those that end with this tick. */
void statuses_expire(World *world, int32_t slot);
/* Who applied a status that burns it, or NO_SLOT. */
int32_t statuses_burner(const World *world, int32_t slot);
