/* Solid entities, on a grid of their own: they seldom change, and the flow fields need a grid. */
#pragma once
#include "base/geometry.h"
#include "sim/world.h"

enum { MAX_GRID_SIDE = 256, MAX_CELLS = MAX_GRID_SIDE * MAX_GRID_SIDE, MAX_FLOW_GOALS = 8 };

/* A box with rounded corners, which covers circles too. */
typedef struct Wall {
    Vec2 centre, half;
    float rounding;
    int32_t slot;
} Wall;

/* The way to one goal from every cell. It depends only on the walls and the goal's cell. */
typedef struct Flow {
    int32_t goal, goal_cell;
    int32_t *waypoint; /* a cell, or NO_SLOT to go straight */
} Flow;

typedef struct Walls {
    LIST_OF(Wall) all;
    Vec2 origin;
    float cell_size, per_pixel;
    int32_t columns, rows;
    int32_t *first; /* for each cell, where its walls start in `by_cell` */
    Slots by_cell;
    uint8_t *clearance; /* cells to the nearest that has a wall; 0 if this one has */
    Flow flows[MAX_FLOW_GOALS];
    int32_t flow_count;
    struct FlowScratch *scratch;
} Walls;

typedef struct WallHit {
    int32_t wall; /* a slot, or NO_SLOT */
    float time;   /* 1 with no wall */
    Vec2 normal;
} WallHit;

Walls *walls_create(Arena *arena);
void walls_free(Walls *walls);
void walls_catch_up(World *world);
/* Where a circle first meets a wall on its way, leaving out two entities. */
WallHit walls_first(const Walls *walls, Vec2 from, Vec2 way, float radius, int32_t skip,
                    int32_t skip_too);
/* Moves a circle as far as walls let it, sliding along them or stopping. Returns the first met. */
WallHit walls_move(const Walls *walls, Vec2 *position, Vec2 way, float radius, bool slides);
/* The cell that a point is in, or if that has a wall, the one beside it on the point's side. */
int32_t walls_open_cell(const Walls *walls, Vec2 point);

static inline int32_t walls_column(const Walls *walls, float x) {
    return (int32_t)clamped((x - walls->origin.x) * walls->per_pixel, 0, (float)walls->columns - 1);
}

static inline int32_t walls_row(const Walls *walls, float y) {
    return (int32_t)clamped((y - walls->origin.y) * walls->per_pixel, 0, (float)walls->rows - 1);
}

static inline int32_t walls_cell(const Walls *walls, Vec2 point) {
    return walls_row(walls, point.y) * walls->columns + walls_column(walls, point.x);
}
