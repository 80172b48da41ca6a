/* Fills in the definitions, between world_define and world_refresh. Numbers start at 1, and
 * `listens` has a bit for each EventType that there is a hook for. */
#pragma once
#include "sim/store/factions.h"

void define_faction(World *world, int32_t faction, uint32_t friends, uint32_t foes);

void define_profile(World *world, int32_t profile, uint32_t listens, bool updates, bool sets_rehit);
void define_profile_trait(World *world, int32_t profile, Trait which, double value);

void define_status(World *world, int32_t status, double duration, uint32_t max_stacks,
                   uint32_t listens);
/* What each stack adds to a trait, and then scales it by. */
void define_status_change(World *world, int32_t status, Trait which, double add, double scale);
/* The value that it holds a trait at. */
void define_status_value(World *world, int32_t status, Trait which, double value);

void define_weapon(World *world, int32_t weapon, double range, double cooldown,
                   double health_modifier, Relation targets, int32_t sprite, bool automatic);
/* How it picks its target. Call this after define_weapon. */
void define_weapon_aim(World *world, int32_t weapon, Prefer prefer, bool through_walls,
                       float shot_radius, float shot_offset);
