/* Keeps an entity's derived columns in step with its state. */
#pragma once
#include "sim/store/flag_rules.h"
#include "sim/store/slots.h"

#define COPIED_TRAITS \
    (TRAIT_BIT(faction) | TRAIT_BIT(radius) | TRAIT_BIT(speed) | TRAIT_BIT(separation) | \
     TRAIT_BIT(max_health))

/* Works them all out again. Does nothing to the dead. */
void refresh_entity(World *world, int32_t slot);

/* Does only what a change to these traits needs. Its row must be right. */
static inline void refresh_traits(World *world, int32_t slot, uint64_t changed) {
    if (changed & ~TRAIT_BIT(speed) &
        (TRAITS_BEHIND_FLAGS | COPIED_TRAITS | TRAIT_BIT(width) | TRAIT_BIT(height)))
        refresh_entity(world, slot);
    else if (changed & TRAIT_BIT(speed))
        world->speed[slot] = TRAITF(world, slot, speed);
}

/* A status that sets the faction puts the entity's own changes aside while it lasts. */
static inline Relations relations_in_force(const World *world, int32_t slot) {
    return traits_row(world, slot)->fixed & TRAIT_BIT(faction) ? (Relations){0}
                                                               : world->relations[slot];
}
