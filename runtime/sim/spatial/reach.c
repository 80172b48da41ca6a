#include "sim/spatial/reach.h"
#include "sim/store/slots.h"

/* A solid has IS_GHOST too, since walls do not stop it. */
static bool is_ghost(const World *world, int32_t slot) {
    return (world->flags[slot] & (IS_GHOST | IS_SOLID)) == IS_GHOST;
}

Reach reach_from(const World *world, int32_t attacker, Vec2 from) {
    /* Traits, since the dead have no flags and a spent shot may still explode. */
    bool is_carried = world->owner[attacker].generation &&
                      (TRAIT(world, attacker, pierce) >= 0 || TRAIT(world, attacker, attach) != 0);
    return (Reach){.from = from,
                   .attacker = attacker,
                   .carrier = is_carried ? slot_of(world, world->owner[attacker]) : NO_SLOT};
}

WallHit reach_along(const World *world, const Reach *reach, Vec2 way) {
    return walls_first(world->walls, reach->from, way, 0, reach->attacker, reach->carrier);
}

Vec2 reach_end(const Reach *reach, Vec2 way, WallHit hit) {
    Vec2 end = vec_along(reach->from, way, hit.time);
    if (hit.wall == NO_SLOT) return end;
    /* More than a float's rounding, there or along the way. */
    float gap = 0.02f + (vec_length(end) + vec_length(way) * hit.time) * 0x1p-20f;
    return vec_along(reach->from, way, greater(hit.time - gap / vec_length(way), 0));
}

/* Whether a circle gets from `start` to `end`, which are distances along a unit vector. */
static bool is_open(const World *world, const Reach *reach, int32_t victim, Vec2 toward,
                    float start, float end, float radius) {
    if (!(end > start)) return true;
    int32_t wall =
        walls_first(world->walls, vec_along(reach->from, toward, start),
                    vec_scale(toward, end - start), radius, reach->attacker, reach->carrier)
            .wall;
    return wall == NO_SLOT || wall == victim;
}

bool reach_gets_to(const World *world, const Reach *reach, int32_t victim, Vec2 at) {
    Vec2 way = vec_sub(at, reach->from), toward = vec_unit(way);
    float distance = vec_length(way), to_edge = distance - world->radius[victim];
    if (!is_open(world, reach, victim, toward, 0, is_ghost(world, victim) ? to_edge : distance, 0))
        return false;
    return reach->shot_radius == 0 || is_open(world, reach, victim, toward, reach->shot_offset,
                                              to_edge - reach->shot_radius, reach->shot_radius);
}

/* Walls do not stop a part, so one that is held out beyond a wall has to be disarmed there. */
static bool is_cut_off(const World *world, const Reach *reach, int32_t victim) {
    if (!(world->flags[reach->attacker] & IS_ATTACHED) || reach->carrier == NO_SLOT ||
        TRAIT(world, reach->attacker, attach) == ATTACH_TRAILING)
        return false;
    Reach arm = *reach;
    arm.from = world->previous[reach->carrier];
    int32_t wall = reach_along(world, &arm, vec_sub(reach->from, arm.from)).wall;
    return wall != NO_SLOT && wall != victim;
}

bool reach_by_contact(const World *world, int32_t attacker, Vec2 from, int32_t victim, Vec2 at) {
    if (is_ghost(world, attacker)) return true;
    Reach reach = reach_from(world, attacker, from);
    return reach_gets_to(world, &reach, victim, at) && !is_cut_off(world, &reach, victim);
}
