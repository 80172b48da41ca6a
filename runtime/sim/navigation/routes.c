#include "sim/navigation/routes.h"
#include "sim/navigation/planning.h"
#include "sim/spatial/targets.h"

/* An entity plans again after a number of ticks that grows with how far it has to go, since a stale
 * plan then costs it only a small share of its way. In a large crowd it grows faster. In between,
 * one that meets a wall checks that it can still see its waypoint. */
enum {
    PIXELS_A_TICK = 256,
    PIXELS_A_TICK_IN_A_CROWD = 8,
    WALKERS_A_TICK = 64,
    LONGEST_UNCHECKED = 32,
    SHORTEST_WHEN_BARRED = 8,
};

/* A power of two, so that an entity whose period changes keeps its turns. */
static inline uint32_t period_for(float remaining, int32_t walkers) {
    uint32_t pixels = (uint32_t)lesser(remaining, 1e6f);
    uint32_t ticks =
        greater_int(lesser_int((int)(pixels / PIXELS_A_TICK), LONGEST_UNCHECKED),
                    lesser_int((int)(pixels / PIXELS_A_TICK_IN_A_CROWD), walkers / WALKERS_A_TICK));
    return 1u << (31 - __builtin_clz(ticks | 1));
}

static inline bool is_within_a_step(const World *world, int32_t slot, Vec2 way, float slack) {
    float reach = greater(world->speed[slot] * TICK_SECONDS, slack);
    return vec_dot(way, way) <= reach * reach;
}

static bool can_see_waypoint(const World *world, int32_t slot, int32_t goal) {
    Route route = world->route[slot];
    Body body = route.kind == ROUTE_BY
                    ? (Body){world->radius[slot] - routes_slack(world, slot), NO_SLOT}
                    : (Body){world->radius[slot], goal};
    Vec2 to = route.kind == ROUTE_STRAIGHT ? world->position[goal] : world->waypoint[slot];
    return walls_lead_to(world->walls, world->position[slot], to, body, &(Blockers){0});
}

static bool needs_fresh_look(const World *world, int32_t slot, int32_t goal, Vec2 way,
                             uint32_t period) {
    Route *route = &world->route[slot];
    uint32_t turn = world->tick + slot;
    if (route->kind == ROUTE_NEAR && route->beyond > world->radius[slot])
        period = greater_int((int)period, SHORTEST_WHEN_BARRED);
    bool is_due = !(turn & (period - 1)), has_touched = route->has_touched;
    bool is_checked = has_touched && turn % LONGEST_UNCHECKED == 0;
    if (is_due || is_checked) route->has_touched = false;
    /* A plain chaser that will be at its waypoint before its next turn gets a fresh leg there. */
    float reach = world->speed[slot] * TICK_SECONDS * (float)period;
    if (is_due && route->kind != ROUTE_STRAIGHT)
        return has_touched || route->kind == ROUTE_NEAR || world->flags[slot] & BLENDS ||
               vec_dot(way, way) > reach * reach;
    return (is_due || is_checked) && !can_see_waypoint(world, slot, goal);
}

static inline void review(const World *world, int32_t slot, int32_t goal, Requests *requests) {
    Route route = world->route[slot];
    Request request = {slot, goal, world->radius[slot], false};
    if (route.kind != ROUTE_NONE && !route_is_given(route) && route.goal == (uint32_t)goal) {
        Vec2 to = route.kind == ROUTE_STRAIGHT ? world->position[goal] : world->waypoint[slot];
        Vec2 way = vec_sub(to, world->position[slot]);
        uint32_t period =
            period_for(route.beyond + fabsf(way.x) + fabsf(way.y), world->navigator->walkers);
        bool is_turn = !((world->tick + slot) & (lesser_int((int)period, LONGEST_UNCHECKED) - 1));
        if (!is_turn || !needs_fresh_look(world, slot, goal, way, period)) {
            if (!is_within_a_step(world, slot, way, routes_slack(world, slot)) ||
                route.kind != ROUTE_BY)
                return;
            request.is_passing = period > 1;
        }
    }
    LIST_PUSH(*requests, request);
}

static void review_some(void *context, int task) {
    const World *world = context;
    Requests requests = world->navigator->requests.items[task];
    requests.count = 0;
    int32_t end = lesser_int((task + 1) * ENTITIES_PER_TASK, world->selected.count);
    for (int32_t i = task * ENTITIES_PER_TASK; i < end; i++) {
        int32_t slot = world->selected.items[i];
        uint32_t flags = world->flags[slot];
        if (routes_is_following(world, slot)) continue;
        bool seeks = !(flags & (IS_GHOST | IS_PROJECTILE | IS_ATTACHED)) &&
                     (flags & SENSES || world->target[slot].generation);
        int32_t quarry = seeks ? quarry_of(world, world->position, slot) : NO_SLOT;
        if (quarry != NO_SLOT && world->flags[quarry] & IS_FLOW_GOAL)
            review(world, slot, quarry, &requests);
        else if (world->route[slot].kind != ROUTE_NONE && !route_is_given(world->route[slot]))
            routes_clear(context, slot);
    }
    world->navigator->requests.items[task] = requests;
}

void routes_step(World *world) {
    Navigator *navigator = world->navigator;
    navigator->has_goals = world->walls->count && world_select(world, IS_FLOW_GOAL)->count;
    if (!navigator->has_goals) return;
    navigator->walkers = world_select(world, STEERS)->count;
    int tasks = tasks_for(navigator->walkers, ENTITIES_PER_TASK);
    if (!tasks) return;
    while (navigator->requests.count < tasks) LIST_PUSH(navigator->requests, (Requests){0});
    run_tasks(world, review_some, world, tasks);
    Requests *all = navigator->requests.items;
    for (int task = 1; task < tasks; task++)
        for (int32_t i = 0; i < all[task].count; i++) LIST_PUSH(*all, all[task].items[i]);
    planning_answer(world, all->items, all->count);
}

/* One that is jostled, or slow to turn, may never be on the very spot. */
static float room_to_turn(const World *world, int32_t slot) {
    float speed = world->speed[slot];
    return (world->flags[slot] & SEPARATES ? 2 * world->radius[slot] : 0) +
           speed / TRAITF(world, slot, turn_rate) +
           speed * speed / (2 * TRAITF(world, slot, acceleration));
}

void routes_report_arrivals(World *world) {
    const Slots *followers = world_select(world, RARE(FOLLOWS_PATH));
    for (int32_t i = 0; i < followers->count; i++) {
        int32_t slot = followers->items[i];
        RouteKind kind = world->route[slot].kind;
        if (kind != ROUTE_GIVEN && kind != ROUTE_GIVEN_TIGHT) continue;
        float slack = room_to_turn(world, slot);
        if (kind == ROUTE_GIVEN_TIGHT) slack = lesser(slack, world->radius[slot]);
        if (is_within_a_step(world, slot, vec_sub(world->waypoint[slot], world->position[slot]),
                             slack))
            LIST_PUSH(world->events, (Event){EVENT_WAYPOINT, 0, slot, NO_SLOT, 0});
    }
}

void routes_give(World *world, int32_t slot, float x, float y, float beyond, bool is_last) {
    walls_catch_up(world);
    Vec2 at = world->waypoint[slot] = (Vec2){x, y};
    Body turning = {lesser(world->radius[slot] + room_to_turn(world, slot), FAR), NO_SLOT};
    bool is_tight =
        !(world->flags[slot] & IS_GHOST) && walls_deepest(world->walls, at, turning) != NO_SLOT;
    world->route[slot] = (Route){.beyond = beyond,
                                 .kind = is_last    ? ROUTE_GIVEN_LAST
                                         : is_tight ? ROUTE_GIVEN_TIGHT
                                                    : ROUTE_GIVEN};
}

void routes_clear(World *world, int32_t slot) {
    world->route[slot] = (Route){0}, world->waypoint[slot] = (Vec2){0, 0};
}

float routes_remaining(const World *world, int32_t slot) {
    Route route = world->route[slot];
    bool is_planned = world->walls->count && route.kind != ROUTE_NONE;
    if (route_is_given(route) || (is_planned && route.kind != ROUTE_STRAIGHT))
        return vec_length(vec_sub(world->waypoint[slot], world->position[slot])) + route.beyond;
    int32_t goal = is_planned ? (int32_t)route.goal : living_slot_of(world, world->target[slot]);
    if (goal == NO_SLOT && world->flags[slot] & SENSES)
        goal = targets_search(world, world->position[slot], slot, RELATION_ENEMY,
                              TRAITF(world, slot, sight));
    return goal == NO_SLOT || !(world->flags[slot] & STEERS)
               ? INFINITY
               : vec_length(vec_sub(world->position[goal], world->position[slot]));
}
