#include "base/maths.h"
#include "base/prefetch.h"
#include "sim/kernels/kernels.h"
#include "sim/navigation/walls.h"
#include "sim/store/families.h"
#include "sim/store/slots.h"

/* A list starts with these. Its serial tells it from a later one in the same place, and is negative
 * so that no slot can pass for it. */
enum { NEXT, END, SERIAL, HEADER };
enum { SERIAL_BITS = 22, MANY_RESULTS = 1 << 20, MOST_PREFETCHED = 16 };
#define LONGEST_CONE 1e10f

static int32_t open_list(World *world, int32_t room) {
    LIST_RESERVE(world->results, HEADER + room);
    world->results.count += HEADER;
    return world->results.count - HEADER;
}

static double close_list(World *world, int32_t start) {
    int32_t *list = world->results.items + start,
            serial = (int32_t)(world->lists_made++ % (1 << SERIAL_BITS));
    list[NEXT] = start + HEADER, list[END] = world->results.count, list[SERIAL] = ~serial;
    return (double)((int64_t)start << SERIAL_BITS | serial);
}

double query_all(World *world, const Query *query) {
    quadtree_catch_up(world);
    int32_t start = open_list(world, 0);
    world->kernels->collect(world, query, filter_for(world, query), &world->results);
    /* A script is about to read these, one after another. */
    int32_t end = lesser_int(world->results.count, start + HEADER + MOST_PREFETCHED);
    for (const int32_t *slot = world->results.items + start + HEADER;
         slot < world->results.items + end; slot++) {
        prefetch(&world->flags[*slot], false);
        prefetch(&world->entities.generation[*slot], false);
        prefetch(&world->position[*slot], false);
    }
    return close_list(world, start);
}

double query_roster(World *world, const Roster *roster) {
    int32_t start = open_list(world, 0);
    roster_list(roster, &world->results);
    return close_list(world, start);
}

double query_owned(World *world, int32_t owner, const Roster *roster) {
    int32_t start = open_list(world, 0);
    families_list(world, owner, roster, &world->results);
    return close_list(world, start);
}

FoundSlot query_next(World *world, double token) {
    Slots *results = &world->results;
    int64_t bits = token >= 0 && token < 0x1p53 ? (int64_t)token : INT64_MAX,
            start = bits >> SERIAL_BITS;
    if (start + HEADER > results->count ||
        results->items[start + SERIAL] != ~(bits % (1 << SERIAL_BITS)))
        return LIST_IS_GONE;
    int32_t *list = results->items + start;
    /* What lies above this list belongs to inner loops that were left early. */
    if (results->count > MANY_RESULTS) results->count = list[END];
    while (list[NEXT] < list[END]) {
        int32_t slot = results->items[list[NEXT]++];
        if (is_alive(world, slot)) return slot;
    }
    list[SERIAL] = 0;
    if (results->count == list[END]) results->count = (int32_t)start;
    return NO_SLOT;
}

FoundSlot query_nearest(World *world, const Query *query) {
    quadtree_catch_up(world);
    return world->kernels->nearest(world, query, filter_for(world, query));
}

float query_ray_entry(const World *world, const Query *query, int32_t slot) {
    Vec2 from = vec_sub((Vec2){query->x, query->y}, world->position[slot]);
    return circle_entry(from, (Vec2){query->dx, query->dy}, query->range + world->radius[slot]);
}

FoundSlot query_stop_at_wall(World *world, Query *ray, int32_t ignored) {
    walls_catch_up(world);
    WallHit hit = walls_first(world->walls, (Vec2){ray->x, ray->y}, (Vec2){ray->dx, ray->dy}, 0,
                              ray->asker, ignored);
    ray->dx *= hit.time;
    ray->dy *= hit.time;
    return hit.wall;
}

void query_narrow_to_cone(Query *query, double angle, double arc) {
    query->range = lesser(query->range, LONGEST_CONE);
    if (arc >= TAU) return;
    query->shape = SHAPE_CONE;
    query->dx = (float)maths_cos(angle);
    query->dy = (float)maths_sin(angle);
    query->half_arc = (float)(arc / 2);
}

int32_t query_leaves(World *world, Box *boxes, int32_t most) {
    quadtree_catch_up(world);
    const Quadtree *tree = world->tree;
    int32_t count = lesser_int(tree->leaves.count, most);
    for (int32_t i = 0; i < count; i++) boxes[i] = tree->nodes[tree->leaves.items[i]].box;
    return count;
}
