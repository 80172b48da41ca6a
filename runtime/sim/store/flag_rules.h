/* Which traits lie behind an entity's flags. */
#pragma once
#include "sim/store/traits.h"

/* Each of these traits raises its flags when it is not at its default. */
#define FLAG_RULES(X) \
    X(regen, AGES) \
    X(lifetime, AGES) \
    X(damage_taken, IS_ARMOURED) \
    X(stunned, IS_STUNNED | AGES) \
    X(chase, STEERS | SENSES) \
    X(flee, STEERS | BLENDS | SENSES) \
    X(arrive, STEERS | BLENDS | SENSES) \
    X(pursue, STEERS | BLENDS | SENSES) \
    X(orbit, STEERS | BLENDS | SENSES) \
    X(keep_distance, STEERS | BLENDS | SENSES) \
    X(wander, STEERS | BLENDS) \
    X(forward, STEERS | BLENDS) \
    X(formation, STEERS | BLENDS) \
    X(align, STEERS | BLENDS | FLOCKS) \
    X(cohere, STEERS | BLENDS | FLOCKS) \
    X(separate, STEERS | BLENDS | FLOCKS) \
    X(face, TURNS) \
    X(spin, TURNS) \
    X(separation, SEPARATES) \
    X(mass, HAS_MASS) \
    X(contact_damage, ATTACKS) \
    X(inflicts, ATTACKS) \
    X(pierce, IS_PROJECTILE | ATTACKS) \
    X(blocks_shots, BLOCKS_SHOTS) \
    X(solid, IS_SOLID | IS_GHOST) \
    X(ghost, IS_GHOST) \
    X(flow_goal, IS_FLOW_GOAL) \
    X(pickup_range, COLLECTS) \
    X(attach, IS_ATTACHED) \
    X(dies_with_owner, DIES_WITH_OWNER) \
    X(shares_health, SHARES_HEALTH | IS_ARMOURED)

/* A bit for each trait that traits_flags reads. */
#define X(name, raised) TRAIT_BIT(name) |
static const uint64_t TRAITS_BEHIND_FLAGS =
    FLAG_RULES(X) TRAIT_BIT(intangible) | TRAIT_BIT(acceleration) | TRAIT_BIT(turn_rate);
#undef X

#define X(name, raised) ((raised)&AGES ? TRAIT_BIT(name) : 0) |
static const uint64_t TRAITS_THAT_AGE = FLAG_RULES(X) 0;
#undef X
