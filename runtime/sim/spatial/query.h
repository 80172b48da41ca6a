/* Spatial queries. They see every change that a script has made so far, and their results never
 * depend on the shape of the quadtree. */
#pragma once
#include "sim/store/factions.h"
#include "sim/store/rosters.h"

typedef enum Shape { SHAPE_CIRCLE, SHAPE_BOX, SHAPE_CONE, SHAPE_RAY } Shape;

/* Finds living entities whose circles overlap the shape, other than the asker. */
typedef struct Query {
    Shape shape;
    float x, y;
    float range;    /* the radius of a circle or cone; half the width of a ray */
    float dx, dy;   /* the size of a box; the length of a ray; the unit direction of a cone */
    float half_arc; /* of a cone, from 0 to pi */
    int32_t asker;  /* or NO_SLOT, with RELATION_ANY */
    Relation relation;
    uint32_t flags;            /* what it must be; 0 means IS_TANGIBLE */
    bool skips_recent;         /* query_nearest leaves out what the asker may not hit again yet */
    const struct Reach *reach; /* if set, it also leaves out what walls hide from this */
} Query;

/* Makes a circle into a cone that points along `angle` and is `arc` radians wide. */
void query_narrow_to_cone(Query *query, double angle, double arc);
/* Cuts a ray short at the first wall that its middle meets, other than the asker and `ignored`.
 * Returns that wall, or NO_SLOT. */
FoundSlot query_stop_at_wall(World *world, Query *ray, int32_t ignored);

/* Lists the answers in `results`, in order of slot, and returns a token for query_next. The list
 * lasts until it has been read to its end, or `results` is cut back. */
double query_all(World *world, const Query *query);
/* The same, for the entities on a roster. */
double query_roster(World *world, const Roster *roster);
/* The same, for those of them that `owner` has. */
double query_owned(World *world, int32_t owner, const Roster *roster);
/* The next of a list that is still alive; NO_SLOT at its end; or LIST_IS_GONE. */
enum { LIST_IS_GONE = -2 };
FoundSlot query_next(World *world, double token);
/* For a circle, the one whose centre is closest. For a ray, the first along it. Or NO_SLOT. */
FoundSlot query_nearest(World *world, const Query *query);
/* The fraction of a ray at which it meets the entity. */
float query_ray_entry(const World *world, const Query *query, int32_t slot);
/* Fills `boxes` with up to `most` of the quadtree's leaves, and returns how many. */
int32_t query_leaves(World *world, Box *boxes, int32_t most);
