#include "sim/kit/blow.h"
#include "base/maths.h"
#include "sim/kit/strike.h"
#include "sim/spatial/query.h"
#include "sim/spatial/reach.h"

#define LONGEST_BEAM 1e6
#define ON_THE_WALL 0.1f    /* a blast that is no further in than this is on its surface */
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

/* How the walls limit a blow with a shape. */
typedef struct Cover {
    bool is_any;
    Reach reach;
    Vec2 line;       /* of a beam, to just short of its end */
    int32_t stopper; /* the wall that a beam met, or NO_SLOT */
} Cover;

/* The walls stay like this until the blow is over, so one that it breaks still shelters. */
static Cover cover_for(World *world, int32_t slot, const Blow *blow) {
    walls_catch_up(world);
    if (blow->through_walls || !has_walls(world)) return (Cover){.stopper = NO_SLOT};
    return (Cover){.is_any = true,
                   .reach = reach_from(world, slot, world->position[slot]),
                   .stopper = NO_SLOT};
}

/* A beam's middle may graze a victim whose centre is round a corner. Its width may not. */
static bool is_exposed_to_beam(const World *world, const Cover *cover, int32_t victim) {
    Vec2 at = world->position[victim], line = cover->line;
    float share =
        clamped(vec_dot(vec_sub(at, cover->reach.from), line) / vec_dot(line, line), 0, 1);
    Reach beside = cover->reach;
    beside.from = vec_along(beside.from, line, share);
    return reach_gets_to(world, &beside, victim, at) &&
           (vec_length(vec_sub(at, beside.from)) <= world->radius[victim] ||
            reach_gets_to(world, &cover->reach, victim, at));
}

static bool is_exposed(const World *world, const Cover *cover, Shape shape, int32_t victim) {
    if (!cover->is_any) return true;
    if (shape != SHAPE_RAY)
        return reach_gets_to(world, &cover->reach, victim, world->position[victim]);
    return victim != cover->stopper && is_exposed_to_beam(world, cover, victim);
}

static int32_t strike_all(World *world, int32_t slot, const Blow *blow, Query *shape,
                          const Cover *cover) {
    shape->asker = slot;
    shape->relation = blow->targets;
    double list = query_all(world, shape);
    int32_t hits = 0;
    for (int32_t victim; (victim = (int32_t)query_next(world, list)) >= 0;) {
        if (!is_exposed(world, cover, shape->shape, victim)) continue;
        strike_from(world, slot, blow, victim, (Vec2){shape->x, shape->y});
        hits++;
    }
    return hits;
}

void blow_strike(World *world, int32_t slot, const Blow *blow, int32_t victim) {
    strike_from(world, slot, blow, victim, world->position[slot]);
}

/* Moves a reach to a blast's centre, or to the near side of a wall that has the centre in it.
 * Returns false if the centre is beyond a wall. */
static bool carry_to(const World *world, Reach *reach, Vec2 centre) {
    Vec2 way = vec_sub(centre, reach->from);
    if (vec_is_zero(way)) return true;
    WallHit hit = reach_along(world, reach, way);
    Reach there = *reach;
    there.from = centre;
    reach->from = reach_end(reach, way, hit);
    if (vec_length(way) * (1 - hit.time) <= ON_THE_WALL) return true;
    WallHit back = reach_along(world, &there, vec_scale(way, -1));
    return back.wall == hit.wall && back.time == 0;
}

int32_t blow_blast(World *world, int32_t slot, const Blow *blow, float x, float y, float radius) {
    Cover cover = cover_for(world, slot, blow);
    if (cover.is_any && !carry_to(world, &cover.reach, (Vec2){x, y})) return 0;
    return strike_all(world, slot, blow, &(Query){.x = x, .y = y, .range = radius}, &cover);
}

int32_t blow_slash(World *world, int32_t slot, const Blow *blow, double angle, float range,
                   double arc) {
    Cover cover = cover_for(world, slot, blow);
    Query cone = {.x = world->position[slot].x, .y = world->position[slot].y, .range = range};
    query_narrow_to_cone(&cone, angle, arc);
    return strike_all(world, slot, blow, &cone, &cover);
}

/* A beam ends at a solid's surface, which its circle need not reach. */
static bool strike_stopper(World *world, int32_t slot, const Blow *blow, int32_t wall) {
    if (wall == NO_SLOT || !(world->flags[wall] & IS_TANGIBLE) ||
        !can_be_hurt(world, health_holder_of(world, wall)) ||
        (blow->targets != RELATION_ANY && relation_of(world, slot, wall) != blow->targets))
        return false;
    blow_strike(world, slot, blow, wall);
    return true;
}

int32_t blow_beam(World *world, int32_t slot, const Blow *blow, double angle, double range,
                  double width, double end[2]) {
    double length = fmin(range, LONGEST_BEAM);
    Vec2 from = world->position[slot],
         way = {(float)(maths_cos(angle) * length), (float)(maths_sin(angle) * length)};
    Cover cover = cover_for(world, slot, blow);
    if (cover.is_any) {
        WallHit hit = reach_along(world, &cover.reach, way);
        cover.line = vec_sub(reach_end(&cover.reach, way, hit), from);
        cover.stopper = hit.wall;
        way = vec_scale(way, hit.time);
    }
    end[0] = (double)from.x + way.x;
    end[1] = (double)from.y + way.y;
    Query ray = {.shape = SHAPE_RAY,
                 .x = from.x,
                 .y = from.y,
                 .range = (float)(width / 2),
                 .dx = way.x,
                 .dy = way.y};
    int32_t hits = strike_all(world, slot, blow, &ray, &cover);
    return hits + strike_stopper(world, slot, blow, cover.stopper);
}
