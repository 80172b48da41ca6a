/* Who may not hit whom again yet. */
#pragma once
#include "sim/world.h"

bool recent_hits_has(const World *world, int32_t attacker, int32_t victim);
void recent_hits_add(World *world, int32_t attacker, int32_t victim, double seconds);
/* The same for one hit in a series, which keeps the remainder of the last one's period. */
void recent_hits_repeat(World *world, int32_t attacker, int32_t victim, double seconds);
/* Now and then, forgets those that no longer matter. */
void recent_hits_tidy(World *world);
