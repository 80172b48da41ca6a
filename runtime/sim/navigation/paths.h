/* Whole ways round the walls, for scripts. */
#pragma once
#include "sim/world.h"

/* Finds a way for a body, and gives how many points it has, with both of its ends; or 0 if there is
 * none. An end that a wall only overlaps is moved clear of it. */
int32_t paths_find(World *world, float x, float y, float to_x, float to_y, float radius);
/* The points of the last way that was found. */
const Vec2 *paths_points(const World *world);
/* How far an entity has to go to the end of the path that it follows, or else to its quarry. Below
 * zero if it has neither, or cannot get there. */
double paths_distance(World *world, int32_t slot);
