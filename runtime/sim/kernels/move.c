/* Moves a range of slots, eight at a time. What is rare is left to motion.c, lane by lane. */
#include "sim/kernels/lanes.h"
#include "sim/navigation/motion.h"
#include "sim/spatial/targets.h"

enum { PREFETCH_SLOTS = 8 * LANES };

INLINE Ints has_flags(Ints flags, uint32_t tested, uint32_t wanted) {
    return (flags & (int32_t)tested) == (int32_t)wanted;
}

INLINE Points points_pick(Ints truth, Points a, Points b) {
    return (Points){(Floats)lanes_pick(truth, (Ints)a.x, (Ints)b.x),
                    (Floats)lanes_pick(truth, (Ints)a.y, (Ints)b.y)};
}

INLINE Vec2 chase_goal(const World *world, int32_t slot) {
    int32_t quarry = quarry_of(world, world->previous, slot);
    return quarry == NO_SLOT ? world->previous[slot]
                             : routes_waypoint(world, world->previous, slot, quarry);
}

/* The place of the entity that an id names, if it is alive. */
INLINE bool find_place(const World *world, EntityId id, Vec2 *place) {
    *place = world->previous[id.slot];
    return (world->entities.generation[id.slot] == id.generation) & is_alive(world, id.slot);
}

INLINE Points by_waypoints(const World *world, int32_t first, Points goals) {
    if (!world->navigator->has_goals) return goals;
    Ints kinds = {0};
    UNROLLED for (int lane = 0; lane < LANES; lane++) kinds[lane] = world->route[first + lane].kind;
    return points_pick((kinds == ROUTE_BY) | (kinds == ROUTE_NEAR),
                       points_load(world->waypoint + first), goals);
}

/* Where each chaser is heading. A crowd often has one target, which is then looked up once. */
INLINE Points chase_goals(const World *world, int32_t first, unsigned chasers) {
    EntityId shared = world->target[first + __builtin_ctz(chasers)];
    Points targets = points_load((const Vec2 *)(world->target + first));
    unsigned sharers = lanes_mask(((Ints)targets.x == shared.slot) &
                                  ((Ints)targets.y == (int32_t)shared.generation));
    Vec2 goals[LANES];
    if (!(chasers & ~sharers) && find_place(world, shared, goals))
        return by_waypoints(world, first, (Points){all(goals->x), all(goals->y)});
    UNROLLED for (int lane = 0; lane < LANES; lane++) goals[lane] =
        chasers >> lane & 1 ? chase_goal(world, first + lane) : (Vec2){0, 0};
    return points_gather(goals, (const int32_t[LANES]){0, 1, 2, 3, 4, 5, 6, 7});
}

INLINE Points steered_velocity(const World *world, int32_t first, Points from, Points velocity) {
    Ints flags = INTS(world->flags + first);
    Ints chases = has_flags(flags, STEERS | BLENDS, STEERS),
         blends = has_flags(flags, BLENDS, BLENDS);
    if (lanes_mask(blends))
        velocity = points_pick(blends, points_load(world->steering + first), velocity);
    if (lanes_mask(chases)) {
        Points goal = chase_goals(world, first, lanes_mask(chases));
        Floats x = goal.x - from.x, y = goal.y - from.y;
        Floats rate = lanes_min(FLOATS(world->speed + first) / lanes_sqrt(lanes_squared(x, y)),
                                all(TICK_RATE));
        velocity = points_pick(chases, (Points){x * rate, y * rate}, velocity);
    }
    Ints is_stopped = has_flags(flags, STEERS | IS_STUNNED, STEERS | IS_STUNNED);
    return (Points){lanes_where(~is_stopped, velocity.x), lanes_where(~is_stopped, velocity.y)};
}

INLINE Points way_of(const World *world, int32_t first, Points velocity) {
    Ints flags = INTS(world->flags + first), separates = has_flags(flags, SEPARATES, SEPARATES);
    Floats seconds =
        lanes_where(has_flags(flags, IS_ALIVE | IS_STUNNED, IS_ALIVE), all(TICK_SECONDS));
    Points way = {velocity.x * seconds, velocity.y * seconds};
    if (!lanes_mask(separates)) return way;
    Points push = points_gather(world->tree->handover, world->tree->item_of_slot + first);
    Floats share = FLOATS(world->separation + first);
    return (Points){way.x + lanes_where(separates, push.x * share),
                    way.y + lanes_where(separates, push.y * share)};
}

INLINE Ints cells_at(Floats coordinates) {
    return TO_INTS(lanes_min(lanes_max(coordinates, all(-2 * FAR)), all(2 * FAR)) *
                   (1.0f / FOOTPRINT_CELL));
}

/* The lanes that may meet a wall, or that are walls and move. */
INLINE unsigned lanes_near_walls(const World *world, int32_t first, Points from, Points way) {
    Ints flags = INTS(world->flags + first);
    unsigned near =
        lanes_mask(has_flags(flags, IS_SOLID, IS_SOLID) & ((way.x != 0) | (way.y != 0)));
    unsigned bodies = lanes_mask(has_flags(flags, IS_ALIVE | IS_GHOST | IS_ATTACHED, IS_ALIVE));
    Floats reach =
        lanes_max(FLOATS(world->radius + first),
                  all(4 * LEAST_SKIN) + (lanes_abs(from.x) + lanes_abs(from.y)) * 0x1p-19f);
    Ints left = cells_at(from.x + lanes_min(way.x, all(0)) - reach),
         right = cells_at(from.x + lanes_max(way.x, all(0)) + reach);
    Ints top = cells_at(from.y + lanes_min(way.y, all(0)) - reach),
         bottom = cells_at(from.y + lanes_max(way.y, all(0)) + reach);
    EACH_LANE(lane, bodies)
    near |= (unsigned)footprints_may_reach(&world->walls->footprints, left[lane], top[lane],
                                           right[lane], bottom[lane])
            << lane;
    return near;
}

INLINE Floats lanes_within_the_world(Floats v) {
    return lanes_min(lanes_max(v, all(-FAR)), all(FAR));
}

INLINE void fetch_ahead(const World *world, int32_t slot) {
    READ_AHEAD(world->flags, slot), READ_AHEAD(world->previous, slot);
    READ_AHEAD(world->target, slot), READ_AHEAD(world->speed, slot);
    READ_AHEAD(world->separation, slot);
    READ_AHEAD(world->tree->item_of_slot, slot + PREFETCH_SLOTS);
    WRITE_AHEAD(world->velocity, slot), WRITE_AHEAD(world->position, slot);
    const int32_t *items = world->tree->item_of_slot + slot + PREFETCH_SLOTS;
    UNROLLED for (int lane = 0; lane < LANES; lane++)
        prefetch(&world->tree->handover[items[lane]], true);
}

void KERNEL(move_slots)(const World *world, int32_t first, int32_t end, Impacts *impacts) {
    Move moves[ENTITIES_PER_TASK];
    int32_t count = 0;
    for (; first < end; first += LANES) {
        fetch_ahead(world, first);
        Points from = points_load(world->previous + first),
               velocity = points_load(world->velocity + first);
        if (lanes_mask(has_flags(INTS(world->flags + first), STEERS, STEERS))) {
            velocity = steered_velocity(world, first, from, velocity);
            points_store(world->velocity + first, velocity);
        }
        Points way = way_of(world, first, velocity);
        Points to = {lanes_within_the_world(from.x + way.x),
                     lanes_within_the_world(from.y + way.y)};
        points_store(world->position + first, to);
        points_scatter(world->tree->handover, world->tree->item_of_slot + first, to);
        unsigned rare = lanes_mask(has_flags(INTS(world->flags + first), IS_KNOCKED, IS_KNOCKED));
        if (rare) {
            Points knock = points_load(world->knock + first);
            rare &= lanes_mask((knock.x != 0) | (knock.y != 0));
        }
        if (world->walls->count) rare |= lanes_near_walls(world, first, from, way);
        if (!rare) continue;
        Vec2 ways[LANES];
        points_store(ways, way);
        EACH_LANE(lane, rare) moves[count++] = (Move){first + (int32_t)lane, ways[lane]};
    }
    motion_with_care(world, moves, count, impacts);
}
