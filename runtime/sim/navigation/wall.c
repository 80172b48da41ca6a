#include "sim/navigation/wall.h"
#include <string.h>

Wall wall_circle(Vec2 centre, float radius) {
    return (Wall){box_around(centre, radius), radius, 1, .corner = {centre}};
}

static Vec2 edge_of(const Wall *wall, int32_t edge) {
    return vec_sub(wall->corner[edge + 1 == wall->count ? 0 : edge + 1], wall->corner[edge]);
}

static Vec2 edge_before(const Wall *wall, int32_t corner) {
    return edge_of(wall, corner ? corner - 1 : wall->count - 1);
}

/* The sine of the turn at a corner. */
static float turn_at(const Wall *wall, int32_t corner) {
    return vec_cross(vec_unit(edge_before(wall, corner)), vec_unit(edge_of(wall, corner)));
}

#define LEAST_TURN 1e-4f

/* Drops the corners that repeat, or that lie along an edge. */
static void drop_needless_corners(Wall *wall) {
    for (int32_t corner = 0; corner < wall->count && wall->count > 1; corner++) {
        bool goes_on = vec_dot(edge_before(wall, corner), edge_of(wall, corner)) > 0;
        if (!vec_is_zero(edge_of(wall, corner)) &&
            !(goes_on && fabsf(turn_at(wall, corner)) < LEAST_TURN))
            continue;
        memmove(&wall->corner[corner], &wall->corner[corner + 1],
                (--wall->count - corner) * sizeof(Vec2));
        corner = -1;
    }
}

Wall wall_polygon(Vec2 centre, const Vec2 corners[MAX_CORNERS]) {
    Wall wall = {EMPTY_BOX, .count = MAX_CORNERS};
    bool is_reversed =
        vec_cross(vec_sub(corners[2], corners[0]), vec_sub(corners[3], corners[1])) < 0;
    for (int32_t i = 0; i < MAX_CORNERS; i++)
        wall.corner[i] = corners[is_reversed ? MAX_CORNERS - 1 - i : i];
    drop_needless_corners(&wall);
    for (int32_t i = 0; i < wall.count; i++) {
        if (!(turn_at(&wall, i) > -LEAST_TURN)) return (Wall){0};
        Vec2 along = vec_unit(edge_of(&wall, i));
        wall.normal[i] = (Vec2){along.y, -along.x};
    }
    /* A line needs some thickness to stop anything. */
    wall.rounding = wall.count == 2 ? LEAST_SKIN : 0;
    for (int32_t i = 0; i < wall.count; i++) {
        wall.corner[i] = vec_add(centre, wall.corner[i]);
        wall.box = box_union(wall.box, box_around(wall.corner[i], wall.rounding));
    }
    return wall;
}

/* The corner that is closer to a point than any edge is, or else -1. `edge` and `height` get the
 * edge that it is furthest above. */
static inline int32_t corner_facing(const Wall *wall, Vec2 point, int32_t *edge, float *height) {
    *edge = 0, *height = -INFINITY;
    if (wall->count == 1) return 0;
    for (int32_t i = 0; i < wall->count; i++) {
        float above = vec_dot(vec_sub(point, wall->corner[i]), wall->normal[i]);
        if (above > *height) *edge = i, *height = above;
    }
    if (*height <= 0 && wall->count > 2) return -1;
    int32_t next = *edge + 1 == wall->count ? 0 : *edge + 1;
    Vec2 normal = wall->normal[*edge];
    if (vec_cross(normal, vec_sub(point, wall->corner[*edge])) < 0) return *edge;
    return vec_cross(normal, vec_sub(point, wall->corner[next])) > 0 ? next : -1;
}

float wall_gap(const Wall *wall, Vec2 point, Vec2 *normal) {
    int32_t edge;
    float gap;
    int32_t corner = corner_facing(wall, point, &edge, &gap);
    *normal = wall->normal[edge];
    if (corner >= 0) {
        Vec2 out = vec_sub(point, wall->corner[corner]);
        gap = vec_length(out);
        *normal = gap > 1e-6f ? vec_scale(out, 1 / gap) : wall->count > 1 ? *normal : (Vec2){1, 0};
    }
    return gap - wall->rounding;
}

float wall_entry(const Wall *wall, Vec2 from, Vec2 way, float radius) {
    float reach = wall->rounding + radius, enter = 0, leave = 1;
    for (int32_t i = 0; i < wall->count && wall->count > 1; i++) {
        float above = vec_dot(vec_sub(from, wall->corner[i]), wall->normal[i]) - reach;
        float rising = vec_dot(way, wall->normal[i]);
        if (above > 0 && above + rising > 0) return INFINITY;
        if (above > 0) enter = greater(enter, above / -rising);
        if (above + rising > 0) leave = lesser(leave, above / -rising);
    }
    if (enter > leave) return INFINITY;
    if (reach == 0 && wall->count > 1) return enter;
    int32_t edge;
    float height;
    int32_t corner = corner_facing(wall, vec_along(from, way, enter), &edge, &height);
    return corner < 0 ? enter : circle_entry(vec_sub(from, wall->corner[corner]), way, reach);
}
