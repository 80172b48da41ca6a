/* The shortest ways inside one sector. */
#pragma once
#include "sim/navigation/sectors.h"

/* Call once its bends and portals are known. */
void graph_build(const Sectors *sectors, Sector *sector);
void graph_free(Graph *graph);
/* Lowers each point's distance to the least that any other's allows. */
void graph_spread(const Graph *graph, Length *distance);
