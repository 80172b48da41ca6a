/* Heading for another entity, which both plain motion and blended steering do. */
#pragma once
#include "sim/targets.h"
#include "sim/walls.h"

/* From the entity to its quarry, or to the next point on the way there round the walls. */
static inline Vec2 way_to(const World *world, const Vec2 *starts, int32_t slot, int32_t quarry) {
    Vec2 goal = starts[quarry];
    if (world->flags[quarry] & IS_FLOW_GOAL && !(world->flags[slot] & (IS_GHOST | IS_PROJECTILE)))
        goal = flow_waypoint(world->walls, starts[slot], quarry, goal);
    return vec_sub(goal, starts[slot]);
}

/* Full speed along `way`, but no further than its end in one tick. */
static inline Vec2 chase_velocity(Vec2 way, float speed) {
    return vec_scale(way, lesser(speed / vec_length(way), TICK_RATE));
}
