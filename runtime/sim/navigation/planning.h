#pragma once
#include "sim/navigation/routes.h"

/* Gives each of these a route. Those with one goal and one radius share a search. It reorders them.
 */
void planning_answer(World *world, Request *requests, int32_t count);
