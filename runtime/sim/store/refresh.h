/* Keeps an entity's derived columns in step with its state. */
#pragma once
#include "sim/store/pace.h"
#include "sim/store/slots.h"

/* Works them all out again. Does nothing to the dead. */
void refresh_entity(World *world, int32_t slot);

/* Drops the rows that no entity uses. */
void refresh_rows(World *world);

static inline void refresh_speed(World *world, int32_t slot, double speed) {
    world->speed[slot] = (float)speed;
    if (world->flags[slot] & IS_PROJECTILE) pace_follow(world, slot);
}

/* Does only what a change to these traits needs. Its row must be right. */
static inline void refresh_traits(World *world, int32_t slot, TraitSet changed) {
    /* Slowing is the commonest change, and needs only one column. */
    TraitSet copied = trait_set_without(TRAITS_FOR(FOR_COLUMNS), trait_set_of(TRAIT_speed));
    TraitSet far_reaching = trait_set_either(copied, TRAITS_FOR(FOR_FLAGS | FOR_WALLS));
    if (trait_set_any(trait_set_both(changed, far_reaching)))
        refresh_entity(world, slot);
    else if (trait_set_has(changed, TRAIT_speed))
        refresh_speed(world, slot, TRAIT(world, slot, speed));
}

/* A status that sets the faction puts the entity's own changes aside while it lasts. */
static inline Relations relations_in_force(const World *world, int32_t slot) {
    return trait_set_has(traits_row(world, slot)->fixed, TRAIT_faction) ? (Relations){0}
                                                                        : world->relations[slot];
}
