#include "sim/navigation/bends.h"
#include "base/maths.h"
#include "sim/store/slots.h"

enum { LONGEST_EDGE = 16, MOST_PIECES = 256, MOST_HALVINGS = 6 };

/* The polygon is then at most 5.5% longer than the arc. */
#define WIDEST_PIECE ((float)(TAU / 8))

float bends_overlap(float radius) { return greater(radius, LONGEST_EDGE) + 1; }

float bends_margin(float radius) { return 2 * bends_overlap(radius) + radius; }

/* The arc round one corner. */
typedef struct Arc {
    const Walls *walls;
    const Slots *nearby;
    Bends *bends;
    Box area;
    Body body; /* which skips the corner's own wall */
    Vec2 corner;
    float radius;
} Arc;

static bool reaches_beyond(const Wall *wall, Vec2 corner, Vec2 direction) {
    bool reaches = false;
    for (int32_t i = 0; i < wall->count; i++)
        reaches |= vec_dot(vec_sub(wall->corner[i], corner), direction) > skin_at(corner);
    return reaches;
}

/* Where two walls meet flush, as tiles do, there is nothing to go round. */
static bool is_seam(const Arc *arc, Vec2 first, Vec2 last) {
    Vec2 across = vec_sub(last, first), normal;
    Box near = box_around(arc->corner, skin_at(arc->corner));
    for (int32_t i = 0; i < arc->nearby->count; i++) {
        const Wall *other = &arc->walls->by_slot[arc->nearby->items[i]];
        if (arc->nearby->items[i] != arc->body.skip && boxes_touch(other->box, near) &&
            arc->walls->by_slot[arc->body.skip].rounding == 0 &&
            wall_gap(other, arc->corner, &normal) <= skin_at(arc->corner) &&
            reaches_beyond(other, arc->corner, vec_along(first, across, 0.02f)) &&
            reaches_beyond(other, arc->corner, vec_along(first, across, 0.98f)))
            return true;
    }
    return false;
}

static bool is_inside(const Arc *arc, int32_t slot, Vec2 point) {
    Vec2 normal;
    return wall_gap(&arc->walls->by_slot[slot], point, &normal) <
           radius_to_fit(arc->body.radius, point, FIT_OF_WAYS);
}

/* Adds the bend for the piece between two normals. Where another wall is too close for that, the
 * piece is halved, so the polygon keeps as near to the arc as it has to. */
static void add_piece(const Arc *arc, Vec2 first, Vec2 last, int halvings) {
    Vec2 middle = vec_unit(vec_add(first, last));
    Vec2 at = vec_along(arc->corner, middle, arc->radius / vec_dot(middle, first));
    Vec2 start = vec_along(arc->corner, first, arc->radius),
         end = vec_along(arc->corner, last, arc->radius);
    float overlap = lesser(vec_length(vec_sub(end, start)) + 1, bends_overlap(arc->body.radius));
    if (!boxes_touch(box_around(at, overlap), arc->area) || is_seam(arc, first, last)) return;
    Blockers blockers = {0};
    if (walls_are_clear(arc->walls, start, at, arc->body, &blockers) &&
        walls_are_clear(arc->walls, at, end, arc->body, &blockers)) {
        LIST_PUSH(*arc->bends, (Bend){at, first, last, arc->radius});
        return;
    }
    if (halvings == MOST_HALVINGS) return;
    int32_t deepest = walls_deepest(arc->walls, at, arc->body);
    if (deepest != NO_SLOT && is_inside(arc, deepest, start) && is_inside(arc, deepest, end))
        return;
    add_piece(arc, first, middle, halvings + 1);
    add_piece(arc, middle, last, halvings + 1);
}

static void add_arc(Arc arc, const Wall *wall, int32_t corner) {
    arc.corner = wall->corner[corner];
    arc.radius = wall->rounding + radius_to_fit(arc.body.radius, arc.corner, FIT_OF_BENDS);
    if (!boxes_touch(box_around(arc.corner, arc.radius + 2 * bends_overlap(arc.body.radius)),
                     arc.area))
        return;
    Vec2 first =
        wall->count == 1 ? (Vec2){1, 0} : wall->normal[corner ? corner - 1 : wall->count - 1];
    Vec2 last = wall->count == 1 ? first : wall->normal[corner];
    float angle = wall->count == 1
                      ? (float)TAU
                      : fabsf(maths_angle((Vec2){vec_dot(first, last), vec_cross(first, last)}));
    float widest = lesser(WIDEST_PIECE, greater(arc.body.radius, LONGEST_EDGE) / arc.radius);
    int pieces = (int)clamped(ceilf(angle / widest - 0.01f), 1, MOST_PIECES);
    Vec2 turn = maths_direction(angle / (float)pieces);
    for (int piece = 1; piece <= pieces; piece++) {
        Vec2 next = piece == pieces ? last : vec_unit(vec_rotate(first, turn));
        add_piece(&arc, first, next, 0);
        first = next;
    }
}

void bends_find(const Walls *walls, Box area, float radius, Bends *bends) {
    Slots nearby = {0};
    walls_within(walls, box_grown(area, bends_margin(radius)), &nearby);
    for (int32_t i = 0; i < nearby.count; i++) {
        const Wall *wall = &walls->by_slot[nearby.items[i]];
        Arc arc = {walls, &nearby, bends, area, .body = {radius, nearby.items[i]}};
        for (int32_t corner = 0; corner < wall->count; corner++) add_arc(arc, wall, corner);
    }
    memory_free(nearby.items);
}
