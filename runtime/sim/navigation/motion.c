/* Moves every entity by its velocity, its knockback and the push of its neighbours. */
#include "sim/navigation/motion.h"
#include "base/maths.h"
#include "sim/kernels/kernels.h"
#include "sim/navigation/sliding.h"
#include "sim/store/slots.h"

enum { SHOULDER_TICKS = 8, SHOULDER_TURNS = 4, MOVES_AHEAD = 4 };

#define KNOCK_KEPT 0.875f /* each tick */
#define SLOWEST_KNOCK 1.0f

static void move_to(const World *world, int32_t slot, Vec2 at) {
    world->position[slot] = world->tree->handover[world->tree->item_of_slot[slot]] =
        within_the_world(at);
}

static Vec2 fade_knock(const World *world, int32_t slot) {
    Vec2 knock = world->knock[slot];
    bool is_spent = vec_dot(knock, knock) < SLOWEST_KNOCK * SLOWEST_KNOCK;
    world->knock[slot] = is_spent ? (Vec2){0, 0} : vec_scale(knock, KNOCK_KEPT);
    return knock;
}

/* A solid shooter does not stop its own shots, until they have bounced. */
static Body body_of(const World *world, int32_t slot) {
    bool is_fresh_shot = world->flags[slot] & IS_PROJECTILE && !world->flight[slot].bounces;
    return (Body){world->radius[slot],
                  is_fresh_shot ? slot_of(world, world->owner[slot]) : NO_SLOT};
}

/* Two that push each other could wedge a door for ever, so each in turn pays the other no heed. */
static bool shoulders_through(const World *world, int32_t slot) {
    return world->route[slot].kind && world->flags[slot] & SEPARATES &&
           !(world->flags[slot] & (IS_STUNNED | IS_PROJECTILE)) &&
           vec_is_zero(world->knock[slot]) &&
           (world->tick / SHOULDER_TICKS + slot) % SHOULDER_TURNS == 0;
}

static void move_with_care(const World *world, int32_t slot, Vec2 way, Impacts *impacts) {
    uint32_t flags = world->flags[slot];
    if (flags & IS_KNOCKED) way = vec_along(way, fade_knock(world, slot), TICK_SECONDS);
    Vec2 at = world->previous[slot];
    if (flags & IS_SOLID) LIST_PUSH(impacts->moved_walls, slot);
    if (flags & (IS_GHOST | IS_ATTACHED)) {
        at = vec_add(at, way);
    } else {
        WallHit hit =
            slide_along(world->walls, &at, way, body_of(world, slot), !(flags & IS_PROJECTILE));
        if (hit.wall != NO_SLOT && shoulders_through(world, slot)) {
            at = world->previous[slot];
            slide_along(world->walls, &at, vec_scale(world->velocity[slot], TICK_SECONDS),
                        body_of(world, slot), true);
        }
        if (hit.wall != NO_SLOT && world->route[slot].kind) world->route[slot].has_touched = true;
        if (hit.wall != NO_SLOT &&
            (flags & IS_PROJECTILE || traits_row(world, slot)->listens >> EVENT_WALL & 1))
            LIST_PUSH(*impacts, (Impact){slot, hit.wall, hit.normal});
    }
    move_to(world, slot, at);
}

/* A crowd's slots are in no order of place, so each body's cells and walls are fetched ahead. */
void motion_with_care(const World *world, const Move *moves, int32_t count, Impacts *impacts) {
    for (int32_t i = -2 * MOVES_AHEAD; i < count; i++) {
        for (int stage = 0; stage < 2 && world->walls->count; stage++) {
            int32_t coming = i + (2 - stage) * MOVES_AHEAD;
            if (coming < 0 || coming >= count) continue;
            int32_t slot = moves[coming].slot;
            walls_fetch(world->walls, box_around(world->previous[slot], world->radius[slot] + 1),
                        stage);
        }
        if (i >= 0) move_with_care(world, moves[i].slot, moves[i].way, impacts);
    }
}

typedef struct Motion {
    const World *world;
    int32_t slot_count;
} Motion;

static void move_some(void *context, int task) {
    const Motion *motion = context;
    int32_t first = task * ENTITIES_PER_TASK,
            end = lesser_int(first + ENTITIES_PER_TASK, motion->slot_count);
    motion->world->kernels->move_slots(motion->world, first, end,
                                       &motion->world->impacts.items[task]);
}

void motion_step(World *world) {
    /* Entities read each other's old positions while their new ones are written. */
    Vec2 *starts = world->position;
    world->position = world->previous;
    world->previous = starts;
    Motion motion = {world, pool_top(&world->entities)};
    int tasks = tasks_for(motion.slot_count, ENTITIES_PER_TASK);
    while (world->impacts.count < tasks) LIST_PUSH(world->impacts, (Impacts){0});
    run_tasks(world, move_some, &motion, tasks);
    for (int task = 0; task < tasks; task++) {
        Slots *moved = &world->impacts.items[task].moved_walls;
        while (moved->count) mark_if_wall(world, moved->items[--moved->count]);
    }
}

static void follow_owner(World *world, int32_t slot, int32_t owner) {
    Attach attach = (Attach)TRAIT(world, slot, attach);
    Vec2 *offset = &world->offset[slot];
    float revolve = TRAITF(world, slot, revolve);
    if (revolve != 0) *offset = vec_rotate(*offset, TURN_IN_A_TICK(world, slot, revolve));
    Vec2 place = *offset;
    if (attach == ATTACH_TURNING) place = vec_rotate(place, maths_direction(world->angle[owner]));
    if (attach == ATTACH_TRAILING)
        place =
            vec_limit(vec_sub(world->position[slot], world->position[owner]), vec_length(place));
    move_to(world, slot, vec_add(world->position[owner], place));
    if (attach == ATTACH_TRAILING && !vec_is_zero(place))
        world->angle[slot] = maths_angle(vec_scale(place, -1));
    mark_if_wall(world, slot);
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
