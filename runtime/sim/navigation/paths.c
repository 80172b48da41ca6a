#include "sim/navigation/paths.h"
#include "sim/navigation/sliding.h"
#include "sim/spatial/targets.h"

/* Whether a body can be at a point, or near enough to touch it. */
static bool move_clear(const Walls *walls, Vec2 *at, Body body) {
    Vec2 wanted = *at;
    return slide_out(walls, at, body) &&
           vec_length(vec_sub(*at, wanted)) <= 1.5f * body.radius + 8 * skin_at(wanted) &&
           walls_first(walls, *at, vec_scale(vec_sub(wanted, *at), 0.999f), 0, body.skip, NO_SLOT)
                   .wall == NO_SLOT;
}

/* Starts a search, if both ends are places for the body. */
static Search *search_between(World *world, Vec2 *from, Vec2 to, Body body) {
    Sectors *sectors = navigator_sectors(world, body.radius);
    if (!move_clear(world->walls, from, (Body){body.radius, NO_SLOT}) ||
        (body.skip == NO_SLOT && !move_clear(world->walls, &to, body)))
        return NULL;
    search_start(&world->navigator->search, sectors, (Goal){{to}, 1, body.skip},
                 box_around(*from, 0));
    return &world->navigator->search;
}

/* A way that goes by portals has small kinks. */
static void straighten(const Walls *walls, Navigator *navigator, Body body) {
    Vec2 *points = navigator->path.items;
    int32_t kept = 1, count = navigator->path.count;
    Blockers blockers = {0};
    for (int32_t i = 1; i < count; i++) {
        Body on_this_leg = {body.radius, i == count - 2 ? body.skip : NO_SLOT};
        if (i == count - 1 ||
            !walls_are_clear(walls, points[kept - 1], points[i + 1], on_this_leg, &blockers))
            points[kept++] = points[i];
    }
    navigator->path.count = kept;
}

/* A way may end inside a solid goal, such as a keep. */
static int32_t solid_goal_at(const World *world, Vec2 at) {
    Slots nearby = {0};
    int32_t goal = NO_SLOT;
    walls_within(world->walls, box_around(at, 0), &nearby);
    for (int32_t i = 0; i < nearby.count && goal == NO_SLOT; i++)
        if (world->flags[nearby.items[i]] & IS_FLOW_GOAL &&
            wall_gap(&world->walls->by_slot[nearby.items[i]], at, &(Vec2){0}) <= 0)
            goal = nearby.items[i];
    memory_free(nearby.items);
    return goal;
}

int32_t paths_find(World *world, float x, float y, float to_x, float to_y, float radius) {
    Navigator *navigator = world->navigator;
    Vec2 from = {x, y}, to = {to_x, to_y};
    walls_catch_up(world);
    Body body = {radius, solid_goal_at(world, to)};
    Search *search = search_between(world, &from, to, body);
    if (!search) return 0;
    navigator->path.count = 0;
    LIST_PUSH(navigator->path, from);
    for (Length left = NO_WAY; left;) {
        search_start(search, search->sectors, search->goal, box_around(from, 0));
        Leg leg = search_best_leg(search, from, from);
        if (leg.beyond >= left) return 0;
        from = leg.to, left = leg.beyond;
        LIST_PUSH(navigator->path, from);
    }
    straighten(world->walls, navigator, body);
    return navigator->path.count;
}

const Vec2 *paths_points(const World *world) { return world->navigator->path.items; }

double paths_distance(World *world, int32_t slot) {
    if (routes_is_following(world, slot)) return routes_remaining(world, slot);
    int32_t quarry = (int32_t)targets_quarry(world, slot, RELATION_ENEMY);
    if (quarry == NO_SLOT) return -1;
    Vec2 from = world->position[slot], to = world->position[quarry];
    if (world->flags[slot] & (IS_GHOST | IS_PROJECTILE)) return vec_length(vec_sub(to, from));
    Search *search = search_between(
        world, &from, to,
        (Body){world->radius[slot], world->flags[quarry] & IS_SOLID ? quarry : NO_SLOT});
    if (!search) return -1;
    Leg leg = search_best_leg(search, from, from);
    return leg.total == NO_WAY
               ? -1
               : vec_length(vec_sub(leg.to, from)) + (double)leg.beyond / LENGTHS_IN_A_PIXEL;
}
