/* Keeps a projectile's velocity in step with its `speed`. One that is at rest for any other reason
 * than a speed of 0 stays at rest. */
#pragma once
#include "sim/world.h"

/* Scales its velocity by as much as its speed has changed, so a status comes off cleanly. */
void pace_follow(World *world, int32_t slot);
/* Makes it fly at exactly its speed. */
void pace_match(World *world, int32_t slot);
/* Gives it the way to go, as a unit vector, in case it is waiting at a speed of 0. */
void pace_aim(World *world, int32_t slot, Vec2 toward);
