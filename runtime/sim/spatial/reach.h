/* Whether walls let an attack get somewhere. These change nothing, so any thread may call them, and
 * they see the walls as of the last walls_catch_up. */
#pragma once
#include "sim/navigation/walls.h"

typedef struct Reach {
    Vec2 from;
    int32_t attacker, carrier;      /* these do not block it; either may be NO_SLOT */
    float shot_radius, shot_offset; /* for a shot, which needs that much room from that far out */
} Reach;

static inline bool has_walls(const World *world) { return world->walls->count > 0; }

/* Its carrier is whoever fired the attacker, or has it attached. */
Reach reach_from(const World *world, int32_t attacker, Vec2 from);
/* The first wall on a thin line. */
WallHit reach_along(const World *world, const Reach *reach, Vec2 way);
/* Where that line ended: if at a wall, just short of it. */
Vec2 reach_end(const Reach *reach, Vec2 way, WallHit hit);
/* Whether the way is clear to a victim that is `at`: to its centre, or for a solid or a ghost,
 * whose centre may be inside a wall, to its edge. */
bool reach_gets_to(const World *world, const Reach *reach, int32_t victim, Vec2 at);
/* Whether two bodies that touch at these places do so with no wall in the way. */
bool reach_by_contact(const World *world, int32_t attacker, Vec2 from, int32_t victim, Vec2 at);
