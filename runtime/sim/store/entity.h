/* Making, changing and ending one entity. Numbers must be within their field's range. */
#pragma once
#include "sim/world.h"

/* Returns NO_SLOT when the pool is full. */
FoundSlot entity_spawn(World *world, int32_t profile, float x, float y);
/* Does nothing to the dead. `killer` may be NO_SLOT. */
void entity_kill(World *world, int32_t slot, int32_t killer);
/* The same with no event. */
void entity_remove(World *world, int32_t slot);

double entity_trait(const World *world, int32_t slot, Trait which);
/* The value before statuses. */
double entity_base_trait(const World *world, int32_t slot, Trait which);
/* From here on the entity keeps this value, whatever its definition says. */
void entity_set_trait(World *world, int32_t slot, Trait which, double value);
/* Goes back to following its definition. */
void entity_unset_trait(World *world, int32_t slot, Trait which);
/* Call after writing its position. */
void entity_moved(World *world, int32_t slot);

void entity_set_profile(World *world, int32_t slot, int32_t profile);
void entity_set_target(World *world, int32_t slot, int32_t target);
/* A projectile, or an entity with no faction, also takes its owner's side and damage_dealt. */
void entity_set_owner(World *world, int32_t slot, int32_t owner);
void entity_set_leader(World *world, int32_t slot, int32_t leader, float x, float y);
void entity_set_halted(World *world, int32_t slot, bool halted);
/* Adds an impulse, divided by its mass, to its knockback. */
void entity_push(World *world, int32_t slot, float x, float y);
