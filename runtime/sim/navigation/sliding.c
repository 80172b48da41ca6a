#include "sim/navigation/sliding.h"
#include "base/maths.h"
#include "sim/store/slots.h"

enum { MAX_SLIDES = 3, MAX_PUSHES = 4, DIRECTIONS = 16, MOST_WALLS_CROSSED = 256 };

/* Enough for a body that only overlaps walls, or is in one that stands alone. */
static bool push_out(const Walls *walls, Vec2 *position, Body body) {
    for (int push = 0; push <= MAX_PUSHES; push++) {
        int32_t slot = walls_deepest(walls, *position, body);
        if (slot == NO_SLOT) return true;
        Vec2 normal;
        float gap = wall_gap(&walls->by_slot[slot], *position, &normal);
        if (push && gap < 0) break;
        *position =
            vec_along(*position, normal, radius_to_fit(body.radius, *position, FIT_OF_BENDS) - gap);
    }
    return false;
}

/* How far a body that is in a wall has to go this way to leave it. */
static float way_through(const Wall *wall, Vec2 at, Vec2 direction, float radius) {
    Box box = box_grown(wall->box, radius + 1);
    float length = box.right - box.left + box.bottom - box.top;
    float back = wall_entry(wall, vec_along(at, direction, length), vec_scale(direction, -length),
                            radius_to_fit(radius, at, FIT_OF_BENDS));
    return greater(length * (1 - back), skin_at(at));
}

/* Goes out in every direction at once, always taking on the one that has gone least far. */
static bool search_outwards(const Walls *walls, Vec2 *position, Body body) {
    float gone[DIRECTIONS] = {0};
    for (int crossed = 0; crossed < DIRECTIONS * MOST_WALLS_CROSSED; crossed++) {
        int least = 0;
        for (int way = 1; way < DIRECTIONS; way++) least = gone[way] < gone[least] ? way : least;
        Vec2 direction = maths_direction((float)(TAU * least / DIRECTIONS));
        Vec2 at = vec_along(*position, direction, gone[least]);
        int32_t slot = walls_deepest(walls, at, body);
        if (slot == NO_SLOT) return *position = at, true;
        gone[least] += way_through(&walls->by_slot[slot], at, direction, body.radius);
    }
    return false;
}

bool slide_out(const Walls *walls, Vec2 *position, Body body) {
    Vec2 pushed = *position;
    if (!push_out(walls, &pushed, body)) return search_outwards(walls, position, body);
    *position = pushed;
    return true;
}

WallHit slide_along(const Walls *walls, Vec2 *position, Vec2 way, Body body, bool slides) {
    WallHit first = {NO_SLOT, 1, {0, 0}};
    for (int slide = 0; slide < (slides ? MAX_SLIDES : 1); slide++) {
        float radius = radius_to_fit(body.radius, *position, FIT_OF_CONTACT);
        WallHit hit = walls_first(walls, *position, way, radius, body.skip, NO_SLOT);
        *position = vec_along(*position, way, hit.time);
        if (hit.wall == NO_SLOT) break;
        if (slide == 0) first = hit;
        if (hit.time == 0 && slides)
            slide_out(walls, position, body);
        else
            *position = vec_along(*position, hit.normal,
                                  radius_to_fit(body.radius, *position, FIT_AT_REST) - radius);
        way = vec_scale(way, 1 - hit.time);
        way = vec_along(way, hit.normal, -lesser(vec_dot(way, hit.normal), 0));
    }
    return first;
}
