/* Weapons are pooled components. C counts their cooldowns and finds targets; Lua attacks. */
#pragma once
#include "sim/world.h"

/* Returns false when the weapon pool is full. */
bool weapons_equip(World *world, int32_t holder, uint32_t type);
/* Drops the first of this type, or with type 0 the first of any. Returns whether there was one. */
bool weapons_unequip(World *world, int32_t holder, uint32_t type);
/* Starts the cooldown of a ready weapon of this type, if the holder has one and is able. Returns
 * how many attacks to make, which is more than 1 only for a cooldown of less than a tick. */
int32_t weapons_trigger(World *world, int32_t holder, uint32_t type);
/* Seconds until a weapon of this type is ready, or -1 if it holds none. */
double weapons_wait(const World *world, int32_t holder, uint32_t type);
