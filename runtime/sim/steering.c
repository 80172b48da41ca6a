/* Blends the steering weights into a velocity, and turns entities to face their way. */
#include "base/maths.h"
#include "base/random.h"
#include "sim/systems.h"
#include "sim/targets.h"

enum { WANDER_TICKS = 64 };

#define ARRIVAL_SECONDS 0.25f /* it slows over the distance that takes this long */
#define CATCH_UP 1.5f         /* how much faster it may go to regain its place in a formation */
#define LONGEST_LEAD 1.0f

static Vec2 random_point(uint64_t key) {
    uint64_t bits = random_mix(key);
    return (Vec2){(int16_t)bits, (int16_t)(bits >> 16)};
}

/* A curve that depends only on the entity and the time, so it needs no state. */
static Vec2 wander(const World *world, int32_t slot) {
    uint64_t key =
        random_mix(world->seed ^ ((uint64_t)world->entities.generation[slot] << 32 | slot));
    uint32_t time = world->tick + key % WANDER_TICKS;
    Vec2 from = random_point(key + time / WANDER_TICKS),
         to = random_point(key + time / WANDER_TICKS + 1);
    return vec_unit(
        vec_along(from, vec_sub(to, from), (float)(time % WANDER_TICKS) / WANDER_TICKS));
}

/* In units of the entity's speed. */
static Vec2 desire_around(const World *world, int32_t slot, int32_t quarry, float speed) {
    Vec2 apart = vec_sub(world->position[quarry], world->position[slot]);
    Vec2 way = vec_sub(waypoint_to(world, world->position, slot, quarry), world->position[slot]),
         toward = vec_unit(apart);
    float distance = vec_length(apart);
    float closing =
        clamped((distance - TRAITF(world, slot, standoff)) / (speed * ARRIVAL_SECONDS), -1, 1);
    Vec2 to_standoff = vec_scale(closing > 0 ? vec_unit(way) : toward, closing);

    Vec2 desire =
        vec_scale(vec_limit(vec_scale(way, TICK_RATE / speed), 1), TRAITF(world, slot, chase));
    desire = vec_along(desire, toward, -TRAITF(world, slot, flee));
    float orbit = TRAITF(world, slot, orbit),
          arrive = closing > 0 ? TRAITF(world, slot, arrive) : 0;
    desire = vec_along(desire, to_standoff,
                       arrive + TRAITF(world, slot, keep_distance) + 2 * fabsf(orbit));
    desire = vec_along(desire, (Vec2){toward.y, -toward.x}, orbit);
    float pursue = TRAITF(world, slot, pursue);
    if (pursue == 0) return desire;
    bool is_direct = way.x == apart.x && way.y == apart.y;
    Vec2 lead = vec_along(way, world->velocity[quarry],
                          is_direct ? lesser(distance / speed, LONGEST_LEAD) : 0);
    return vec_along(desire, vec_unit(lead), pursue);
}

static Vec2 hold_place(const World *world, int32_t slot, int32_t leader, float speed) {
    float revolve = TRAITF(world, slot, revolve);
    Vec2 *offset = &world->offset[slot];
    if (revolve != 0) *offset = vec_rotate(*offset, maths_direction(revolve * TICK_SECONDS));
    Vec2 turned =
        revolve != 0 ? *offset : vec_rotate(*offset, maths_direction(world->angle[leader]));
    Vec2 way = vec_sub(vec_add(world->position[leader], turned), world->position[slot]);
    Vec2 drift = vec_along(world->velocity[leader], (Vec2){-turned.y, turned.x}, revolve);
    return vec_limit(vec_along(drift, way, 1 / ARRIVAL_SECONDS), speed * CATCH_UP);
}

static Vec2 wanted_velocity(const World *world, int32_t slot) {
    float speed = TRAITF(world, slot, speed);
    if (speed < 1e-6f) return (Vec2){0, 0};
    int32_t leader =
        TRAIT(world, slot, formation) > 0 ? living_slot_of(world, world->leader[slot]) : NO_SLOT;
    if (leader != NO_SLOT) return hold_place(world, slot, leader, speed);

    uint32_t flags = world->flags[slot];
    Vec2 desire = flags & FLOCKS ? world->steering[slot] : (Vec2){0, 0};
    int32_t quarry = flags & SENSES || world->target[slot].generation
                         ? quarry_of(world, world->position, slot)
                         : NO_SLOT;
    if (quarry != NO_SLOT) desire = vec_add(desire, desire_around(world, slot, quarry, speed));
    float wandering = TRAITF(world, slot, wander), forward = TRAITF(world, slot, forward);
    if (wandering > 0) desire = vec_along(desire, wander(world, slot), wandering);
    if (forward > 0) desire = vec_along(desire, maths_direction(world->angle[slot]), forward);
    if (!(flags & IS_PROJECTILE)) return vec_scale(vec_limit(desire, 1), speed);
    /* A shot with nothing to home on flies on. */
    return vec_scale(vec_unit(vec_is_zero(desire) ? world->velocity[slot] : desire), speed);
}

static Vec2 turned_toward(Vec2 current, Vec2 wanted, float most) {
    if (most >= TAU / 2 || vec_is_zero(current) || vec_is_zero(wanted)) return wanted;
    Vec2 from = vec_unit(current), turn = maths_direction(most);
    if (vec_dot(from, vec_unit(wanted)) >= turn.x) return wanted;
    turn.y = copysignf(turn.y, vec_cross(from, wanted));
    return vec_scale(vec_rotate(from, turn), vec_length(wanted));
}

static void steer(const World *world, int32_t slot) {
    Vec2 current = world->velocity[slot];
    Vec2 wanted = turned_toward(current, wanted_velocity(world, slot),
                                TRAITF(world, slot, turn_rate) * TICK_SECONDS);
    float most = TRAITF(world, slot, acceleration) * TICK_SECONDS;
    world->steering[slot] =
        isinf(most) ? wanted : vec_add(current, vec_limit(vec_sub(wanted, current), most));
}

static void face(const World *world, int32_t slot) {
    Vec2 way = {0, 0};
    Face rule = (Face)TRAIT(world, slot, face);
    if (rule != FACE_NONE) way = world->velocity[slot];
    int32_t quarry = rule == FACE_TARGET ? quarry_of(world, world->previous, slot) : NO_SLOT;
    if (quarry != NO_SLOT) way = vec_sub(world->position[quarry], world->position[slot]);
    float angle = world->angle[slot], most = TRAITF(world, slot, turn_rate) * TICK_SECONDS;
    if (!vec_is_zero(way)) {
        float wanted = maths_angle(way), turn = maths_wrap_angle(wanted - angle);
        angle = fabsf(turn) <= most ? wanted : angle + copysignf(most, turn);
    }
    world->angle[slot] = maths_wrap_angle(angle + TRAITF(world, slot, spin) * TICK_SECONDS);
}

typedef struct Pass {
    const World *world;
    void (*visit)(const World *world, int32_t slot);
} Pass;

static void visit_selected(void *context, int task, int worker) {
    (void)worker;
    const Pass *pass = context;
    const Slots *selected = &pass->world->selected;
    int32_t end = lesser_int((task + 1) * ENTITIES_PER_TASK, selected->count);
    for (int32_t i = task * ENTITIES_PER_TASK; i < end; i++)
        if (!(pass->world->flags[selected->items[i]] & IS_STUNNED))
            pass->visit(pass->world, selected->items[i]);
}

static void visit_all(World *world, uint32_t flags, Pass pass) {
    run_tasks(world, visit_selected, &pass,
              tasks_for(world_select(world, flags)->count, ENTITIES_PER_TASK));
}

void steering_step(World *world) { visit_all(world, BLENDS, (Pass){world, steer}); }

void facing_step(World *world) { visit_all(world, TURNS, (Pass){world, face}); }
