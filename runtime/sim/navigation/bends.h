/* A shortest way turns only where it rounds a wall's corner. Bends are the points at which it may:
 * the corners of a polygon just outside the arc that a body's centre follows there. */
#pragma once
#include "sim/navigation/walls.h"

typedef struct Bend {
    Vec2 at;
    Vec2 before,
        after; /* the normals of the polygon's two edges here; zero for a point that is no corner */
    float arc_radius;
} Bend;

typedef LIST_OF(Bend) Bends;

/* How far outside an area its bends may be. */
float bends_overlap(float radius);
/* Walls further than this from an area make no difference to its bends. */
float bends_margin(float radius);
/* Adds those in an area, and those next to them along an arc that leaves it. */
void bends_find(const Walls *walls, Box area, float radius, Bends *bends);

/* Whether a way that arrives or leaves in this direction goes round the corner, and not into it. */
static inline bool bend_is_rounded_by(const Bend *bend, Vec2 way) {
    float squared = vec_dot(way, way);
    return vec_dot(way, bend->before) * vec_dot(way, bend->after) <= 0.02f * squared ||
           squared <= bend->arc_radius * bend->arc_radius;
}
