/* Flow fields: shortest ways round the walls, shared by everything that heads for one goal. */
#pragma once
#include "sim/navigation/walls.h"

void flow_create(Walls *walls, Arena *arena);
void flow_catch_up(World *world);
/* Where to head from `from` to reach the entity `goal`, which is at `at`. */
Vec2 flow_waypoint(const Walls *walls, Vec2 from, int32_t goal, Vec2 at);
