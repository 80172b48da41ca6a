#include "sim/kit/aim.h"
#include "sim/kernels/kernels.h"
#include "sim/navigation/routes.h"
#include "sim/spatial/reach.h"
#include "sim/spatial/targets.h"

static Reach reach_of_weapon(const World *world, int32_t slot, const WeaponType *type) {
    Reach reach = reach_from(world, slot, world->position[slot]);
    reach.shot_radius = type->shot_radius, reach.shot_offset = type->shot_offset;
    return reach;
}

static bool heeds_walls(const World *world, const WeaponType *type) {
    return has_walls(world) && !type->through_walls;
}

static bool can_hit(const World *world, int32_t slot, const WeaponType *type, int32_t target) {
    if (!heeds_walls(world, type)) return true;
    Reach reach = reach_of_weapon(world, slot, type);
    return reach_gets_to(world, &reach, target, world->position[target]);
}

/* The lowest is preferred. What cannot be hurt is neither weak nor strong, and comes last. */
static double rank_of(const World *world, Prefer prefer, int32_t slot) {
    if (prefer == PREFER_FURTHEST) return routes_remaining(world, slot);
    double health = world->health[health_holder_of(world, slot)];
    return prefer == PREFER_STRONGEST && health < INFINITY ? -health : health;
}

/* Ties go to the nearer, and then to the lower slot. */
static int32_t best_in(World *world, const Query *range, const WeaponType *type) {
    Slots *found = &world->results;
    int32_t bottom = found->count, best = NO_SLOT;
    double best_rank = 0;
    float best_distance = 0;
    world->kernels->collect(world, range, filter_for(world, range), found);
    for (int32_t i = bottom; i < found->count; i++) {
        int32_t other = found->items[i];
        Vec2 apart = vec_sub(world->position[other], (Vec2){range->x, range->y});
        double rank = rank_of(world, type->prefer, other);
        float distance = vec_dot(apart, apart);
        bool is_better =
            best == NO_SLOT || rank < best_rank || (rank == best_rank && distance < best_distance);
        if (is_better && can_hit(world, range->asker, type, other))
            best = other, best_rank = rank, best_distance = distance;
    }
    found->count = bottom;
    return best;
}

static int32_t search(World *world, int32_t slot, const WeaponType *type, float range) {
    Query query = {.x = world->position[slot].x,
                   .y = world->position[slot].y,
                   .range = range,
                   .asker = slot,
                   .relation = type->targets};
    if (type->prefer != PREFER_NEAREST) return best_in(world, &query, type);
    Reach reach = reach_of_weapon(world, slot, type);
    query.reach = heeds_walls(world, type) ? &reach : NULL;
    return world->kernels->nearest(world, &query, filter_for(world, &query));
}

/* `first` is the holder's target or the nearest, which is usually the answer and costs no search.
 */
static bool settles_for(const World *world, int32_t slot, const WeaponType *type, int32_t first) {
    return type->prefer == PREFER_NEAREST || first == slot_of(world, world->target[slot]);
}

int32_t aim_in_step(World *world, int32_t slot, const WeaponType *type, bool may_search) {
    float range = (float)type->range;
    int32_t first = targets_for_weapon(world, slot, type->targets, range);
    if (first == NO_SLOT) return NO_SLOT;
    if (!can_hit(world, slot, type, first))
        return may_search ? search(world, slot, type, range) : NO_SLOT;
    return settles_for(world, slot, type, first) ? first : search(world, slot, type, range);
}

FoundSlot aim_at_will(World *world, int32_t slot, uint32_t weapon) {
    const WeaponType *type = &world->definitions.weapons[weapon];
    int32_t quarry = (int32_t)targets_quarry(world, slot, type->targets);
    if (quarry == NO_SLOT) return NO_SLOT;
    if (aim_is_clear(world, slot, weapon, quarry) && settles_for(world, slot, type, quarry))
        return quarry;
    quadtree_catch_up(world);
    int32_t best =
        search(world, slot, type, lesser((float)type->range, TRAITF(world, slot, sight)));
    return best == NO_SLOT ? quarry : best;
}

bool aim_is_clear(World *world, int32_t slot, uint32_t weapon, int32_t target) {
    walls_catch_up(world);
    return can_hit(world, slot, &world->definitions.weapons[weapon], target);
}
