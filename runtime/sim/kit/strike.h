/* What one hit does, whether it comes from a contact or a blow. It is inline for contacts. */
#pragma once
#include "sim/kit/statuses.h"
#include "sim/kit/wound.h"

typedef struct Strike {
    int32_t attacker, victim;
    double damage; /* with the attacker's damage_dealt in it */
    bool hurts_allies;
    bool pushes;
    Vec2 push;
    uint32_t status;   /* or 0 */
    int32_t inflicter; /* who gets the credit for the status */
} Strike;

/* An ally that is spared the damage is still pushed, and still gets the status. */
static inline __attribute__((always_inline)) void strike_land(World *world, Strike strike) {
    if (strike.hurts_allies || relation_of(world, strike.attacker, strike.victim) != RELATION_ALLY)
        wound(world, strike.victim, strike.damage, strike.attacker);
    if (strike.pushes) entity_push(world, strike.victim, strike.push.x, strike.push.y);
    if (strike.status)
        statuses_apply(world, strike.victim, strike.status,
                       world->definitions.statuses[strike.status].duration, strike.inflicter);
}
