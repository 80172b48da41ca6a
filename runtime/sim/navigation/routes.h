/* Where each entity that finds its way round walls is heading next. That is state, so an entity
 * need not plan on every tick, and a restore changes nothing. */
#pragma once
#include "sim/navigation/navigator.h"
#include "sim/store/slots.h"

typedef enum RouteKind {
    ROUTE_NONE,
    ROUTE_STRAIGHT,    /* nothing is between it and its goal */
    ROUTE_BY,          /* its waypoint is on the way */
    ROUTE_NEAR,        /* its waypoint is as near as it can get */
    ROUTE_GIVEN,       /* a script gave its waypoint, and has more */
    ROUTE_GIVEN_TIGHT, /* the same, where walls leave it no room to turn early */
    ROUTE_GIVEN_LAST,
} RouteKind;

/* An entity that needs a new leg. */
typedef struct Request {
    int32_t slot, goal;
    float radius;
    bool is_passing; /* it is at its waypoint, and goes on from there with no fresh look */
} Request;

typedef struct Requests {
    Request *items;
    int32_t count, capacity;
} Requests;

/* Gives new waypoints to those that are due them. */
void routes_step(World *world);
/* Queues an event for each entity that has come to a waypoint which a script gave. */
void routes_report_arrivals(World *world);
/* Gives an entity the next point of a path, and the length of the path after that. */
void routes_give(World *world, int32_t slot, float x, float y, float beyond, bool is_last);
void routes_clear(World *world, int32_t slot);
/* How far it has left to go by its last plan, or INFINITY if it is heading nowhere. */
float routes_remaining(const World *world, int32_t slot);

/* A body that others push, or that is slow to turn, may never be on the very spot, so it is at its
 * waypoint once it covers it. Its centre then has a clear line to the next, and it slides round the
 * corner. */
static inline float routes_slack(const World *world, int32_t slot) {
    return world->flags[slot] & (SEPARATES | BLENDS) ? world->radius[slot] : 0;
}

static inline bool route_is_given(Route route) { return route.kind >= ROUTE_GIVEN; }

static inline bool routes_is_following(const World *world, int32_t slot) {
    return route_is_given(world->route[slot]) && TRAIT(world, slot, path) > 0;
}

/* The quarry's position, or the next point on the way there round the walls. */
static inline Vec2 routes_waypoint(const World *world, const Vec2 *starts, int32_t slot,
                                   int32_t quarry) {
    if (!world->navigator->has_goals) return starts[quarry];
    uint32_t kind = world->route[slot].kind;
    return kind == ROUTE_BY || kind == ROUTE_NEAR ? world->waypoint[slot] : starts[quarry];
}
