/* All that is remembered for finding ways. None of it is state: it only saves working things out
 * again. */
#pragma once
#include "sim/navigation/search.h"

typedef struct Navigator {
    LIST_OF(Sectors *) by_radius; /* the most recently used first */
    Search search;
    LIST_OF(struct Requests) requests; /* a list for each task */
    LIST_OF(Vec2) path;
    bool has_goals; /* in this step there are walls, and goals to go round them to */
    int32_t walkers;
} Navigator;

void navigator_free(Navigator *navigator);
/* The sectors for this radius, as the walls are now. They last until the next call. */
Sectors *navigator_sectors(World *world, float radius);
