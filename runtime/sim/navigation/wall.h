/* The geometry of one wall. */
#pragma once
#include "base/geometry.h"
#include "sim/store/fields.h"

/* A convex shape with its corners rounded. One corner makes a circle, and none stands for no wall.
 */
typedef struct Wall {
    Box box;
    float rounding;
    int32_t count;
    Vec2 corner[MAX_CORNERS];
    Vec2 normal[MAX_CORNERS]; /* of the edge from each corner to the next */
} Wall;

Wall wall_circle(Vec2 centre, float radius);
/* The corners are from the centre, in either order, and may repeat. It has none unless they are
 * convex. */
Wall wall_polygon(Vec2 centre, const Vec2 corners[MAX_CORNERS]);
/* How far a point is from its surface, below zero inside, and the way out. */
float wall_gap(const Wall *wall, Vec2 point, Vec2 *normal);
/* The fraction of `way` at which a circle meets it: 0 if it starts there, and over 1 if it does
 * not. */
float wall_entry(const Wall *wall, Vec2 from, Vec2 way, float radius);

static inline float wall_half_size(const Wall *wall) {
    return greater(wall->box.right - wall->box.left, wall->box.bottom - wall->box.top) / 2;
}

/* A small distance that is still more than a float's rounding there. */
#define LEAST_SKIN 0.01f
static inline float skin_at(Vec2 at) {
    return LEAST_SKIN + greater(fabsf(at.x), fabsf(at.y)) * 0x1p-21f;
}

/* To walls, a body is a few skins smaller than its radius, so one that fits a gap exactly gets
 * through. Each use leaves the next some room. These are in half skins. */
typedef enum Fit { FIT_OF_BENDS = 2, FIT_AT_REST = 4, FIT_OF_WAYS = 5, FIT_OF_CONTACT = 6 } Fit;

static inline float radius_to_fit(float radius, Vec2 at, Fit fit) {
    return greater(radius, 4 * skin_at(at)) - (float)fit / 2 * skin_at(at);
}
