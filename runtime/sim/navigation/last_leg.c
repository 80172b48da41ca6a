/* The straight legs that end at a search's goal. */
#include "sim/navigation/search.h"
#include "sim/store/slots.h"

/* The leg to where a body that goes in this direction would touch a solid goal. */
static Leg leg_to_touch(const Search *search, Vec2 from, Vec2 direction, Blockers *blockers) {
    const Walls *walls = search->sectors->walls;
    Body body = {search->sectors->radius, search->goal.skip};
    const Wall *goal = &walls->by_slot[body.skip];
    Vec2 end = search->goal.ends[0];
    Vec2 way = vec_scale(direction, vec_length(vec_sub(end, from)) + wall_half_size(goal));
    float time = wall_entry(goal, from, way, radius_to_fit(body.radius, from, FIT_OF_BENDS));
    Vec2 touch = vec_along(from, way, lesser(time, 1));
    if (time == 0 || time > 1 || !walls_are_clear(walls, from, touch, body, blockers))
        return NO_LEG;
    Length rest = length_between(touch, end);
    return (Leg){touch, lesser_int(length_between(from, touch) + rest, NO_WAY - 1), rest};
}

/* A solid goal need only be touched, so if a wall hides
 * its middle this tries its sides, and the directions of that wall's edges. */
Leg search_leg_to_end(const Search *search, Vec2 from, Vec2 end, Blockers *blockers) {
    const Walls *walls = search->sectors->walls;
    Body body = {search->sectors->radius, search->goal.skip};
    if (walls_lead_to(walls, from, end, body, blockers))
        return (Leg){end, lesser_int(length_between(from, end), NO_WAY - 1), 0};
    if (body.skip == NO_SLOT) return NO_LEG;
    Vec2 way = vec_sub(end, from), directions[2 + MAX_CORNERS];
    Vec2 side = vec_scale(vec_unit((Vec2){-way.y, way.x}),
                          0.9f * (wall_half_size(&walls->by_slot[body.skip]) + body.radius));
    directions[0] = vec_unit(vec_add(way, side)), directions[1] = vec_unit(vec_sub(way, side));
    int32_t count = 2;
    int32_t first = walls_first(walls, from, way, radius_to_fit(body.radius, from, FIT_OF_WAYS),
                                body.skip, NO_SLOT)
                        .wall;
    for (int32_t edge = 0; first != NO_SLOT && edge < walls->by_slot[first].count; edge++) {
        Vec2 normal = walls->by_slot[first].normal[edge];
        float sign = vec_cross(normal, way) > 0 ? 1 : -1;
        directions[count++] = (Vec2){-normal.y * sign, normal.x * sign};
    }
    Leg best = NO_LEG;
    for (int32_t i = 0; i < count; i++) {
        Leg leg = leg_to_touch(search, from, directions[i], blockers);
        if (leg.total < best.total) best = leg;
    }
    return best;
}

Leg search_straight(const Search *search, Vec2 from) {
    Leg best = NO_LEG;
    Blockers blockers = {0};
    for (int32_t end = 0; end < search->goal.count; end++) {
        Leg leg = search_leg_to_end(search, from, search->goal.ends[end], &blockers);
        if (leg.total < best.total) best = leg;
    }
    return best;
}
