#include "sim/store/pace.h"
#include "sim/store/slots.h"

#define SLOWEST 1e-6f /* below this, a velocity would lose its direction */

/* Steering brings it up or down to its speed, in its own time. */
static bool accelerates(const World *world, int32_t slot) {
    return world->flags[slot] & STEERS && TRAIT(world, slot, acceleration) < INFINITY;
}

static Vec2 scaled(Vec2 v, double by) {
    return within_the_world((Vec2){(float)(v.x * by), (float)(v.y * by)});
}

static double length_of(Vec2 v) { return sqrt((double)v.x * v.x + (double)v.y * v.y); }

void pace_follow(World *world, int32_t slot) {
    Pace *pace = &world->pace[slot];
    float speed = world->speed[slot] < SLOWEST ? 0 : world->speed[slot], before = pace->speed;
    if (speed == before) return;
    Vec2 *velocity = &world->velocity[slot], held = pace->held;
    *pace = (Pace){.speed = speed};
    if (speed == 0) pace->held = scaled(*velocity, 1.0 / before);
    if (before > 0) {
        if (!accelerates(world, slot)) *velocity = scaled(*velocity, (double)speed / before);
    } else if (vec_is_zero(*velocity) && !vec_is_zero(held)) {
        *velocity =
            accelerates(world, slot) ? scaled(held, 1e-3 / length_of(held)) : scaled(held, speed);
    }
}

void pace_match(World *world, int32_t slot) {
    Vec2 *velocity = &world->velocity[slot];
    if (vec_is_zero(*velocity) || accelerates(world, slot)) return;
    double length = length_of(*velocity);
    pace_aim(world, slot, scaled(*velocity, 1 / length));
    *velocity = scaled(*velocity, world->pace[slot].speed / length);
}

void pace_aim(World *world, int32_t slot, Vec2 toward) {
    if (world->speed[slot] < SLOWEST) world->pace[slot].held = toward;
}
