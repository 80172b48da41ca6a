/* Moves a range of slots, eight at a time. What is rare is left to motion.c, lane by lane. */
#include "sim/kernels/lanes.h"
#include "sim/motion.h"

INLINE Ints has_flags(Ints flags, uint32_t tested, uint32_t wanted) {
    return (flags & (int32_t)tested) == (int32_t)wanted;
}

INLINE Points points_pick(Ints truth, Points a, Points b) {
    return (Points){(Floats)lanes_pick(truth, (Ints)a.x, (Ints)b.x), (Floats)lanes_pick(truth, (Ints)a.y, (Ints)b.y)};
}

/* Where each chaser is heading. Most have a living target or a sensed enemy that they can walk
 * straight to. */
INLINE Points chase_goals(const World *world, int32_t first, Ints chases, Points from) {
    Points target = points_load((const Vec2 *)(world->target + first));
    Ints senses = has_flags(INTS(world->flags + first), SENSES, SENSES), sensed = INTS(world->nearest_enemy + first);
    Ints quarry = lanes_pick(senses & ((Ints)target.y == 0) & (sensed >= 0), sensed, (Ints)target.x);
    Ints is_current = lanes_load(world->entities.generation, quarry) == (Ints)target.y;
    Points goal = points_gather(world->previous, quarry);
    Floats sight = FLOATS(world->sight + first);
    Ints is_seen = senses & ((Ints)target.y == 0) & (sensed >= 0) & (lanes_squared(goal.x - from.x, goal.y - from.y) <= sight * sight);
    uint32_t detour = world->walls->flow_count ? IS_FLOW_GOAL : 0;
    Ints is_direct = (is_current | is_seen) & has_flags(lanes_load(world->flags, quarry), IS_ALIVE | detour, IS_ALIVE);
    unsigned others = lanes_mask(chases & ~is_direct);
    if (!others) return goal;
    Vec2 goals[LANES];
    points_store(goals, goal);
    EACH_LANE(lane, others) goals[lane] = motion_goal(world, first + (int32_t)lane);
    return points_load(goals);
}

INLINE Points steered_velocity(const World *world, int32_t first, Points from, Points velocity) {
    Ints flags = INTS(world->flags + first);
    Ints chases = has_flags(flags, STEERS | BLENDS, STEERS), blends = has_flags(flags, BLENDS, BLENDS);
    if (lanes_mask(blends)) velocity = points_pick(blends, points_load(world->steering + first), velocity);
    if (lanes_mask(chases)) {
        Points goal = chase_goals(world, first, chases, from);
        Floats x = goal.x - from.x, y = goal.y - from.y;
        Floats rate = lanes_min(FLOATS(world->speed + first) / lanes_sqrt(lanes_squared(x, y)), all(TICK_RATE));
        velocity = points_pick(chases, (Points){x * rate, y * rate}, velocity);
    }
    Ints is_stopped = has_flags(flags, STEERS | IS_STUNNED, STEERS | IS_STUNNED);
    return (Points){lanes_where(~is_stopped, velocity.x), lanes_where(~is_stopped, velocity.y)};
}

INLINE Points way_of(const World *world, int32_t first, Points velocity) {
    Ints flags = INTS(world->flags + first), separates = has_flags(flags, SEPARATES, SEPARATES);
    Floats seconds = lanes_where(has_flags(flags, IS_ALIVE | IS_STUNNED, IS_ALIVE), all(TICK_SECONDS));
    Points way = {velocity.x * seconds, velocity.y * seconds};
    if (!lanes_mask(separates)) return way;
    Points push = points_gather(world->tree->push_of_item, INTS(world->tree->item_of_slot + first));
    Floats share = FLOATS(world->separation + first);
    return (Points){way.x + lanes_where(separates, push.x * share), way.y + lanes_where(separates, push.y * share)};
}

/* The lanes that may meet a wall. */
INLINE unsigned lanes_near_walls(const World *world, int32_t first, Points from, Points way) {
    const Walls *walls = world->walls;
    Floats column = lanes_min(lanes_max((from.x - walls->origin.x) * walls->per_pixel, all(0)), all((float)walls->columns - 1));
    Floats row = lanes_min(lanes_max((from.y - walls->origin.y) * walls->per_pixel, all(0)), all((float)walls->rows - 1));
    Ints cell = TO_INTS(row) * walls->columns + TO_INTS(column), clearance;
    UNROLLED for (int lane = 0; lane < LANES; lane++) clearance[lane] = walls->clearance[cell[lane]];
    Floats reach = FLOATS(world->radius + first) + lanes_max(lanes_abs(way.x), lanes_abs(way.y));
    return lanes_mask((__builtin_convertvector(clearance - 1, Floats) * walls->cell_size <= reach) &
                      has_flags(INTS(world->flags + first), IS_ALIVE | IS_GHOST | IS_ATTACHED, IS_ALIVE));
}

INLINE Floats lanes_within_the_world(Floats v) { return lanes_min(lanes_max(v, all(-FAR)), all(FAR)); }

void KERNEL(move_slots)(const World *shared, int32_t first, int32_t end, Impacts *impacts) {
    for (const World *world = shared; first < end; first += LANES) {
        Points from = points_load(world->previous + first), velocity = points_load(world->velocity + first);
        if (lanes_mask(has_flags(INTS(world->flags + first), STEERS, STEERS))) {
            velocity = steered_velocity(world, first, from, velocity);
            points_store(world->velocity + first, velocity);
        }
        Points way = way_of(world, first, velocity);
        points_store(world->position + first, (Points){lanes_within_the_world(from.x + way.x), lanes_within_the_world(from.y + way.y)});
        unsigned rare = lanes_mask(has_flags(INTS(world->flags + first), IS_KNOCKED, IS_KNOCKED));
        if (world->walls->all.count) rare |= lanes_near_walls(world, first, from, way);
        if (!rare) continue;
        Vec2 ways[LANES];
        points_store(ways, way);
        EACH_LANE(lane, rare) motion_with_care(world, first + (int32_t)lane, ways[lane], impacts);
    }
}
