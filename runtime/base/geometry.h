/* Inline arithmetic on the types in shapes.h. */
#pragma once
#include "base/shapes.h"
#include <math.h>
#include <stdbool.h>

#define TAU 6.283185307179586
#define EMPTY_BOX ((Box){INFINITY, INFINITY, -INFINITY, -INFINITY})

/* Unlike fminf and fmaxf, these are one instruction. A NaN in `a` gives `b`. */
static inline float lesser(float a, float b) { return a < b ? a : b; }
static inline float greater(float a, float b) { return a > b ? a : b; }
static inline float clamped(float v, float low, float high) {
    return lesser(greater(v, low), high);
}
static inline int lesser_int(int a, int b) { return a < b ? a : b; }
static inline int greater_int(int a, int b) { return a > b ? a : b; }

static inline Vec2 vec_add(Vec2 a, Vec2 b) { return (Vec2){a.x + b.x, a.y + b.y}; }
static inline Vec2 vec_sub(Vec2 a, Vec2 b) { return (Vec2){a.x - b.x, a.y - b.y}; }
static inline Vec2 vec_scale(Vec2 v, float k) { return (Vec2){v.x * k, v.y * k}; }
static inline Vec2 vec_along(Vec2 from, Vec2 way, float k) {
    return vec_add(from, vec_scale(way, k));
}
static inline float vec_dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
static inline float vec_cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
static inline float vec_length(Vec2 v) { return sqrtf(vec_dot(v, v)); }
static inline bool vec_is_zero(Vec2 v) { return v.x == 0 && v.y == 0; }

/* Zero stays zero. */
static inline Vec2 vec_unit(Vec2 v) { return vec_scale(v, 1 / greater(vec_length(v), 1e-12f)); }

static inline Vec2 vec_limit(Vec2 v, float most) {
    float squared = vec_dot(v, v);
    return squared > most * most ? vec_scale(v, most / sqrtf(squared)) : v;
}

/* Turns `v` by the angle of the unit vector `turn`. */
static inline Vec2 vec_rotate(Vec2 v, Vec2 turn) {
    return (Vec2){v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

static inline Box box_around(Vec2 centre, float reach) {
    return (Box){centre.x - reach, centre.y - reach, centre.x + reach, centre.y + reach};
}

static inline Box box_union(Box a, Box b) {
    return (Box){lesser(a.left, b.left), lesser(a.top, b.top), greater(a.right, b.right),
                 greater(a.bottom, b.bottom)};
}

static inline Box box_grown(Box b, float by) {
    return (Box){b.left - by, b.top - by, b.right + by, b.bottom + by};
}

static inline bool boxes_touch(Box a, Box b) {
    return (a.left <= b.right) & (b.left <= a.right) & (a.top <= b.bottom) & (b.top <= a.bottom);
}

static inline Vec2 box_centre(Box b) {
    return (Vec2){(b.left + b.right) / 2, (b.top + b.bottom) / 2};
}

static inline Vec2 box_closest(Box b, Vec2 point) {
    return (Vec2){clamped(point.x, b.left, b.right), clamped(point.y, b.top, b.bottom)};
}

/* The fraction of `way` after which a point at `from` is within `reach` of the origin: 0 if it
 * starts there, and more than 1 if it does not get there. */
static inline float circle_entry(Vec2 from, Vec2 way, float reach) {
    if (vec_dot(from, from) <= reach * reach) return 0;
    float squared = vec_dot(way, way), closing = -vec_dot(from, way), aside = vec_cross(from, way);
    float inside = reach * reach * squared - aside * aside;
    return closing > 0 && inside >= 0 ? greater((closing - sqrtf(inside)) / squared, 0) : INFINITY;
}
