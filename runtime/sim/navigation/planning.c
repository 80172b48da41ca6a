#include "sim/navigation/planning.h"
#include "sim/navigation/approach.h"
#include "sim/navigation/sliding.h"
#include <stdlib.h>

/* Each radius has sectors of its own. Past this many at once, radii are rounded up by at most 6%.
 */
enum { MOST_EXACT_RADII = 8, ROUNDED_BITS = 19 };

/* Those with one goal and one radius that have no route yet. */
typedef struct Group {
    World *world;
    Search *search;
    Request *requests;
    int32_t count;
    Vec2 wanted;
} Group;

static void take(const Group *group, Request request, Leg leg) {
    World *world = group->world;
    RouteKind kind = leg.beyond                                    ? ROUTE_BY
                     : vec_is_zero(vec_sub(leg.to, group->wanted)) ? ROUTE_STRAIGHT
                                                                   : ROUTE_NEAR;
    float short_by = vec_length(vec_sub(group->search->goal.ends[0], group->wanted));
    world->waypoint[request.slot] = leg.to;
    world->route[request.slot] =
        (Route){(float)leg.beyond / LENGTHS_IN_A_PIXEL + short_by, request.goal, kind, false};
}

/* A body that presses on a wall is a little too deep in it for any way to start there. */
static Vec2 start_of(const World *world, Request request) {
    Vec2 at = world->position[request.slot];
    slide_out(world->walls, &at, (Body){request.radius, NO_SLOT});
    return at;
}

static bool covers(const World *world, int32_t slot, Vec2 point) {
    Vec2 way = vec_sub(point, world->position[slot]);
    float slack = routes_slack(world, slot);
    return vec_dot(way, way) <= slack * slack;
}

/* Goes on past the points that a body covers. */
static Leg pass_covered(const Group *group, int32_t slot, Leg leg, Length sure) {
    while (leg.beyond && leg.total <= sure && covers(group->world, slot, leg.to)) {
        Leg next;
        if (!search_leg_onward(group->search, leg.to, &next) || next.total > leg.beyond) break;
        leg.to = next.to, leg.beyond = next.beyond;
    }
    return leg;
}

static Leg leg_for(const Group *group, Request request, Length sure) {
    World *world = group->world;
    Vec2 kept = world->waypoint[request.slot];
    Leg onward = NO_LEG;
    if (request.is_passing && search_leg_onward(group->search, kept, &onward) &&
        onward.total > sure)
        return onward;
    if (onward.total < NO_WAY && covers(world, request.slot, kept))
        return pass_covered(group, request.slot, onward, sure);
    Vec2 from = start_of(world, request);
    if (onward.total < NO_WAY) {
        if (walls_are_clear(world->walls, from, onward.to, (Body){request.radius, NO_SLOT},
                            &(Blockers){0}))
            return onward;
        /* It cannot see round the corner yet. */
        if (length_between(from, kept) > LENGTHS_IN_A_PIXEL / 8)
            return (Leg){kept, onward.total, onward.total};
    }
    if (world->route[request.slot].kind != ROUTE_BY) kept = from;
    Leg leg = search_leg(group->search, from, kept);
    bool has_tried_straight = group->search->goal.count == 1 && !request.is_passing;
    Leg straight = has_tried_straight ? leg : search_straight(group->search, from);
    return pass_covered(group, request.slot, straight.total <= leg.total ? straight : leg, sure);
}

/* Leaves in the group those that cannot get to this goal. */
static void answer_with(Group *group, Sectors *sectors, Goal goal) {
    const World *world = group->world;
    Box asking = EMPTY_BOX;
    Length furthest = 0;
    int32_t left = 0;
    search_start(group->search, sectors, goal, box_around(goal.ends[0], 0));
    for (int32_t i = 0; i < group->count; i++) {
        Request request = group->requests[i];
        Vec2 from = start_of(world, request);
        Leg leg =
            goal.count == 1 && !request.is_passing ? search_straight(group->search, from) : NO_LEG;
        if (leg.total < NO_WAY) {
            take(group, request, leg);
            continue;
        }
        group->requests[left++] = request;
        asking = box_union(
            asking,
            box_union(box_around(from, 0),
                      box_around(request.is_passing ? world->waypoint[request.slot] : from, 0)));
        furthest = greater_int(furthest, length_between(from, goal.ends[0]));
    }
    group->count = left;
    if (left) search_start(group->search, sectors, goal, asking);
    for (Length sure = 0; group->count && sure < NO_WAY; group->count = left) {
        furthest = greater_int(furthest, sure);
        sure = search_until(group->search, furthest + furthest / 4 + LENGTHS_IN_A_PIXEL);
        left = 0;
        for (int32_t i = 0; i < group->count; i++) {
            Request request = group->requests[i];
            Leg leg = leg_for(group, request, sure);
            if (leg.total <= sure && leg.total < NO_WAY)
                take(group, request, leg);
            else
                group->requests[left++] = request;
        }
    }
}

static void answer_group(Group *group) {
    World *world = group->world;
    Request first = group->requests[0];
    Sectors *sectors = navigator_sectors(world, first.radius);
    Body body = {first.radius, world->flags[first.goal] & IS_SOLID ? first.goal : NO_SLOT};
    Vec2 end = group->wanted;
    if (body.skip == NO_SLOT) slide_out(world->walls, &end, body);
    answer_with(group, sectors, (Goal){{end}, 1, body.skip});
    /* Each round serves all that are shut in with the first of those that are left. */
    while (group->count) {
        first = group->requests[0];
        Vec2 from = start_of(world, first);
        if (walls_deepest(world->walls, from, (Body){first.radius, NO_SLOT}) == NO_SLOT)
            answer_with(group, sectors, approach_find(group->search, sectors, from, group->wanted));
        if (!group->count || group->requests[0].slot != first.slot) continue;
        take(group, first, (Leg){.to = group->wanted});
        group->requests++, group->count--;
    }
}

static void round_many_radii(Request *requests, int32_t count) {
    float radii[MOST_EXACT_RADII + 1];
    int32_t known = 0;
    for (int32_t i = 0; i < count && known <= MOST_EXACT_RADII; i++) {
        int32_t place = 0;
        while (place < known && radii[place] != requests[i].radius) place++;
        if (place == known) radii[known++] = requests[i].radius;
    }
    for (int32_t i = 0; known > MOST_EXACT_RADII && i < count; i++) {
        uint32_t bits, low = (1u << ROUNDED_BITS) - 1;
        memcpy(&bits, &requests[i].radius, sizeof bits);
        bits = (bits + low) & ~low;
        memcpy(&requests[i].radius, &bits, sizeof bits);
    }
}

static int by_group(const void *first, const void *second) {
    const Request *a = first, *b = second;
    if (a->radius != b->radius) return a->radius < b->radius ? -1 : 1;
    return a->goal != b->goal ? a->goal - b->goal : a->slot - b->slot;
}

static bool is_same_group(Request a, Request b) { return a.goal == b.goal && a.radius == b.radius; }

void planning_answer(World *world, Request *requests, int32_t count) {
    round_many_radii(requests, count);
    int32_t in_order = 1;
    while (in_order < count && by_group(&requests[in_order - 1], &requests[in_order]) < 0)
        in_order++;
    if (in_order < count) qsort(requests, count, sizeof *requests, by_group);
    for (int32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && is_same_group(requests[first], requests[end])) end++;
        answer_group(&(Group){world, &world->navigator->search, requests + first, end - first,
                              world->position[requests[first].goal]});
    }
}
