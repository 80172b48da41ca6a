/* How a body moves against walls, and gets out of them. */
#pragma once
#include "sim/navigation/walls.h"

/* Moves it as far as walls let it, sliding along them or stopping. Returns the first that it met.
 * One that slides also leaves any wall that it is in. */
WallHit slide_along(const Walls *walls, Vec2 *position, Vec2 way, Body body, bool slides);
/* Moves it to about the nearest place where it fits. Fails, and leaves it, if none is to be found.
 */
bool slide_out(const Walls *walls, Vec2 *position, Body body);
