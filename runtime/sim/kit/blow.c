#include "sim/kit/blow.h"
#include "base/maths.h"
#include "sim/kit/strike.h"
#include "sim/spatial/query.h"

#define LONGEST_BEAM 1e6
#define LEAST_DISTANCE 1e-6 /* so that a victim at the very centre is not pushed by NaN */

static Vec2 push_away(Vec2 from, Vec2 at, double strength) {
    double dx = (double)at.x - from.x, dy = (double)at.y - from.y;
    double distance = sqrt(dx * dx + dy * dy);
    double scale = strength / (distance > LEAST_DISTANCE ? distance : LEAST_DISTANCE);
    return (Vec2){(float)(dx * scale), (float)(dy * scale)};
}

static inline void strike_from(World *world, int32_t slot, const Blow *blow, int32_t victim,
                               Vec2 from) {
    Strike strike = {.attacker = slot,
                     .victim = victim,
                     .damage = blow->damage * TRAIT(world, slot, damage_dealt),
                     .hurts_allies = blow->friendly_fire,
                     .pushes = blow->knockback != 0,
                     .status = blow->status,
                     .inflicter = slot};
    if (strike.pushes) strike.push = push_away(from, world->position[victim], blow->knockback);
    strike_land(world, strike);
}

static int32_t strike_all(World *world, int32_t slot, const Blow *blow, Query *shape) {
    shape->asker = slot;
    shape->relation = blow->targets;
    double list = query_all(world, shape);
    int32_t hits = 0;
    for (int32_t victim; (victim = (int32_t)query_next(world, list)) >= 0; hits++)
        strike_from(world, slot, blow, victim, (Vec2){shape->x, shape->y});
    return hits;
}

void blow_strike(World *world, int32_t slot, const Blow *blow, int32_t victim) {
    strike_from(world, slot, blow, victim, world->position[slot]);
}

int32_t blow_blast(World *world, int32_t slot, const Blow *blow, float x, float y, float radius) {
    return strike_all(world, slot, blow, &(Query){.x = x, .y = y, .range = radius});
}

int32_t blow_slash(World *world, int32_t slot, const Blow *blow, double angle, float range,
                   double arc) {
    Query cone = {.x = world->position[slot].x, .y = world->position[slot].y, .range = range};
    query_narrow_to_cone(&cone, angle, arc);
    return strike_all(world, slot, blow, &cone);
}

int32_t blow_beam(World *world, int32_t slot, const Blow *blow, double angle, double range,
                  double width, double end[2]) {
    double length = fmin(range, LONGEST_BEAM);
    Query ray = {.shape = SHAPE_RAY,
                 .x = world->position[slot].x,
                 .y = world->position[slot].y,
                 .range = (float)(width / 2),
                 .dx = (float)(maths_cos(angle) * length),
                 .dy = (float)(maths_sin(angle) * length),
                 .asker = NO_SLOT};
    query_stop_at_wall(world, &ray, slot);
    end[0] = (double)ray.x + ray.dx;
    end[1] = (double)ray.y + ray.dy;
    return strike_all(world, slot, blow, &ray);
}
