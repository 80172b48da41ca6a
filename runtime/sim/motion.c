/* Moves every entity by its velocity, its knockback and the push of its neighbours. */
#include "base/maths.h"
#include "sim/chase.h"
#include "sim/quadtree.h"

#define KNOCK_KEPT 0.875f /* each tick */
#define SLOWEST_KNOCK 1.0f

static Vec2 steered_velocity(const World *world, int32_t slot, uint32_t flags) {
    if (flags & IS_STUNNED) return (Vec2){0, 0};
    if (flags & BLENDS) return world->steering[slot];
    int32_t quarry = quarry_of(world, world->previous, slot);
    if (quarry == NO_SLOT) return (Vec2){0, 0};
    return chase_velocity(way_to(world, world->previous, slot, quarry), TRAITF(world, slot, speed));
}

static Vec2 fade_knock(const World *world, int32_t slot) {
    Vec2 knock = world->knock[slot];
    bool is_spent = vec_dot(knock, knock) < SLOWEST_KNOCK * SLOWEST_KNOCK;
    world->knock[slot] = is_spent ? (Vec2){0, 0} : vec_scale(knock, KNOCK_KEPT);
    return knock;
}

static Vec2 move_among_walls(const World *world, int32_t slot, Vec2 way, Impacts *impacts) {
    Vec2 at = world->previous[slot];
    bool is_projectile = world->flags[slot] & IS_PROJECTILE;
    WallHit hit = walls_move(world->walls, &at, way, world->radius[slot], !is_projectile);
    if (hit.wall != NO_SLOT &&
        (is_projectile || traits_row(world, slot)->listens >> EVENT_WALL & 1))
        LIST_PUSH(*impacts, (Impact){slot, hit.wall, hit.normal});
    return at;
}

static void move_some(void *context, int task, int worker) {
    (void)worker;
    const World *world = context;
    const Quadtree *tree = world->tree;
    bool has_walls = world->walls->all.count;
    int32_t end = lesser_int((task + 1) * ENTITIES_PER_TASK, world->entities.count);
    for (int32_t i = task * ENTITIES_PER_TASK; i < end; i++) {
        int32_t slot = world->entities.active[i];
        uint32_t flags = world->flags[slot];
        if (flags & STEERS) world->velocity[slot] = steered_velocity(world, slot, flags);
        Vec2 velocity =
            (flags & (IS_ALIVE | IS_STUNNED)) == IS_ALIVE ? world->velocity[slot] : (Vec2){0, 0};
        if (flags & IS_KNOCKED && !vec_is_zero(world->knock[slot]))
            velocity = vec_add(velocity, fade_knock(world, slot));
        Vec2 way = vec_scale(velocity, TICK_SECONDS), from = world->previous[slot];
        if (flags & SEPARATES)
            way = vec_along(way, tree->push_of_item[tree->item_of_slot[slot]],
                            TRAITF(world, slot, separation));
        Vec2 to = vec_add(from, way);
        if (has_walls && (flags & (IS_ALIVE | IS_GHOST | IS_ATTACHED)) == IS_ALIVE &&
            !walls_are_clear(world->walls, from,
                             world->radius[slot] + greater(fabsf(way.x), fabsf(way.y))))
            to = move_among_walls(world, slot, way, &world->impacts.items[task]);
        world->position[slot] = within_the_world(to);
    }
}

void motion_step(World *world) {
    /* Entities read each other's old positions while their new ones are written. */
    Vec2 *starts = world->position;
    world->position = world->previous;
    world->previous = starts;
    int tasks = tasks_for(world->entities.count, ENTITIES_PER_TASK);
    while (world->impacts.count < tasks) LIST_PUSH(world->impacts, (Impacts){0});
    pool_active(&world->entities);
    run_tasks(world, move_some, world, tasks);
    for (int32_t i = 0; i < world->walls->all.count; i++) {
        int32_t slot = world->walls->all.items[i].slot;
        world->walls_are_stale |= !vec_is_zero(vec_sub(world->position[slot], starts[slot]));
    }
}

static void follow_owner(World *world, int32_t slot, int32_t owner) {
    Attach attach = (Attach)TRAIT(world, slot, attach);
    Vec2 *offset = &world->offset[slot];
    float revolve = TRAITF(world, slot, revolve);
    if (revolve != 0) *offset = vec_rotate(*offset, maths_direction(revolve * TICK_SECONDS));
    Vec2 place = *offset;
    if (attach == ATTACH_TURNING) place = vec_rotate(place, maths_direction(world->angle[owner]));
    if (attach == ATTACH_TRAILING)
        place =
            vec_limit(vec_sub(world->position[slot], world->position[owner]), vec_length(place));
    world->position[slot] = within_the_world(vec_add(world->position[owner], place));
    if (attach == ATTACH_TRAILING && !vec_is_zero(place))
        world->angle[slot] = maths_angle(vec_scale(place, -1));
    world->walls_are_stale |= (world->flags[slot] & IS_SOLID) != 0;
}

/* An owner moves before its parts. Taking the flag off marks a part as seen, which ends rings. */
void attachments_step(World *world) {
    const Slots *parts = world_select(world, IS_ATTACHED);
    Slots *chain = &world->results;
    for (int32_t i = 0, bottom = chain->count; i < parts->count; i++) {
        for (int32_t slot = parts->items[i]; slot != NO_SLOT && world->flags[slot] & IS_ATTACHED;
             slot = living_slot_of(world, world->owner[slot])) {
            world->flags[slot] &= ~IS_ATTACHED;
            LIST_PUSH(*chain, slot);
        }
        while (chain->count > bottom) {
            int32_t slot = chain->items[--chain->count],
                    owner = living_slot_of(world, world->owner[slot]);
            if (owner != NO_SLOT) follow_owner(world, slot, owner);
        }
    }
    for (int32_t i = 0; i < parts->count; i++) world->flags[parts->items[i]] |= IS_ATTACHED;
}
