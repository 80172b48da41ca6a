/* Solid entities, in an index of their own. No answer depends on the order in which they came. */
#pragma once
#include "base/prefetch.h"
#include "sim/navigation/footprints.h"
#include "sim/navigation/wall.h"
#include "sim/navigation/wall_tree.h"
#include "sim/world.h"

enum { MOST_CHANGES_LISTED = 1 << 14 };

typedef struct Walls {
    Wall *by_slot;
    int32_t count, extent;
    WallTree tree;
    Footprints footprints;
    /* Where walls have come or gone, for the navigator to take. A full list means anywhere. */
    LIST_OF(Box) changes;
} Walls;

typedef struct WallHit {
    int32_t wall; /* a slot, or NO_SLOT */
    float time;   /* 1 with no wall */
    Vec2 normal;
} WallHit;

/* A circle, and a wall that it takes no notice of or NO_SLOT. */
typedef struct Body {
    float radius;
    int32_t skip;
} Body;

/* The walls that were last in the way, which are likely to be so again. */
enum { MOST_BLOCKERS = 8 };
typedef struct Blockers {
    int32_t count, slots[MOST_BLOCKERS];
} Blockers;

Walls *walls_create(Arena *arena);
void walls_free(Walls *walls);
void walls_catch_up(World *world);
/* Makes a solid entity this convex shape, from its position. Fails if it is not convex. */
bool entity_set_outline(World *world, int32_t slot, const Vec2 corners[MAX_CORNERS]);

/* Asks the CPU for the footprints at a box's corners, or once it has those for their walls. */
static inline void walls_fetch(const Walls *walls, Box box, bool has_footprints) {
    for (int corner = 0; corner < 4; corner++) {
        const Footprint *cell =
            &walls->footprints
                 .cells[footprints_cell(footprints_line(corner & 1 ? box.right : box.left),
                                        footprints_line(corner & 2 ? box.bottom : box.top))];
        if (has_footprints)
            prefetch_range(&walls->by_slot[cell->count == 1 ? cell->slots : 0], 128, false);
        else
            prefetch(cell, false);
    }
}

/* Where a circle first meets a wall on its way, leaving out two entities. */
WallHit walls_first(const Walls *walls, Vec2 from, Vec2 way, float radius, int32_t skip,
                    int32_t skip_too);
/* Whether a body can go straight between two points. */
bool walls_are_clear(const Walls *walls, Vec2 from, Vec2 to, Body body, Blockers *blockers);
/* The same, but where the body skips a wall it need go only as far as touching that. */
bool walls_lead_to(const Walls *walls, Vec2 from, Vec2 to, Body body, Blockers *blockers);
/* The wall that a body there is deepest in, or NO_SLOT if it fits. */
int32_t walls_deepest(const Walls *walls, Vec2 at, Body body);
/* Adds to `slots` the walls whose boxes touch this one, in ascending order. */
void walls_within(const Walls *walls, Box box, Slots *slots);
