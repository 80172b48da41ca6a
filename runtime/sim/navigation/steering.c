/* Blends the steering weights into a velocity, and turns entities to face their way. */
#include "base/maths.h"
#include "base/random.h"
#include "sim/spatial/targets.h"
#include "sim/systems.h"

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

#define VALUE(name) ((float)traits[TRAIT_FOR(FOR_STEERING, name)])

/* The share of its speed at which it can still stop at a point, and does not circle it. */
static float share_to_reach(const double *traits, float distance) {
    if (distance == 0) return 0;
    float most = lesser(sqrtf(VALUE(acceleration) * distance),
                        distance * lesser(VALUE(turn_rate) / 2, TICK_RATE));
    return lesser(most / VALUE(speed), 1);
}

/* In units of the entity's speed. */
static Vec2 desire_around(const World *world, int32_t slot, const double *traits, int32_t quarry) {
    Vec2 at = world->position[slot], apart = vec_sub(world->position[quarry], at);
    Vec2 way = vec_sub(routes_waypoint(world, world->position, slot, quarry), at);
    bool is_direct = way.x == apart.x && way.y == apart.y;
    float speed = VALUE(speed), distance = vec_length(apart);
    float length = is_direct ? distance : vec_length(way);
    Vec2 toward = vec_scale(apart, 1 / greater(distance, 1e-12f)),
         along = is_direct ? toward : vec_unit(way);

    Vec2 desire = vec_scale(toward, -VALUE(flee));
    if (VALUE(chase) > 0)
        desire = vec_along(desire, along, VALUE(chase) * lesser(length * TICK_RATE / speed, 1));
    float orbit = VALUE(orbit), holding = VALUE(keep_distance) + 2 * fabsf(orbit);
    if (holding + VALUE(arrive) > 0) {
        bool is_hidden = !is_direct && world->route[slot].kind == ROUTE_BY;
        float left = is_hidden ? greater(length + world->route[slot].beyond, distance) : distance;
        float closing = clamped((left - VALUE(standoff)) / (speed * ARRIVAL_SECONDS), -1, 1);
        desire = closing > 0 ? vec_along(desire, along, closing * (holding + VALUE(arrive)))
                             : vec_along(desire, toward, closing * holding);
        desire = vec_along(desire, (Vec2){toward.y, -toward.x}, orbit);
    }
    if (VALUE(pursue) == 0) return desire;
    float lead = is_direct ? lesser(distance / speed, LONGEST_LEAD) : 0;
    return vec_along(desire, vec_unit(vec_along(way, world->velocity[quarry], lead)),
                     VALUE(pursue));
}

static Vec2 hold_place(const World *world, int32_t slot, const double *traits, int32_t leader) {
    float revolve = VALUE(revolve);
    Vec2 *offset = &world->offset[slot];
    if (revolve != 0) *offset = vec_rotate(*offset, TURN_IN_A_TICK(world, slot, revolve));
    Vec2 turned =
        revolve != 0 ? *offset : vec_rotate(*offset, maths_direction(world->angle[leader]));
    Vec2 way = vec_sub(vec_add(world->position[leader], turned), world->position[slot]);
    Vec2 drift = vec_along(world->velocity[leader], (Vec2){-turned.y, turned.x}, revolve);
    return vec_limit(vec_along(drift, way, 1 / ARRIVAL_SECONDS), VALUE(speed) * CATCH_UP);
}

static Vec2 wanted_velocity(const World *world, int32_t slot, const double *traits) {
    if (VALUE(speed) < 1e-6f) return (Vec2){0, 0};
    int32_t leader = VALUE(formation) > 0 ? living_slot_of(world, world->leader[slot]) : NO_SLOT;
    if (leader != NO_SLOT) return hold_place(world, slot, traits, leader);

    uint32_t flags = world->flags[slot];
    Vec2 desire = flags & FLOCKS ? world->steering[slot] : (Vec2){0, 0};
    int32_t quarry = flags & SENSES || world->target[slot].generation
                         ? quarry_of(world, world->position, slot)
                         : NO_SLOT;
    if (quarry != NO_SLOT) desire = vec_add(desire, desire_around(world, slot, traits, quarry));
    if (VALUE(path) > 0 && route_is_given(world->route[slot])) {
        Vec2 way = vec_sub(world->waypoint[slot], world->position[slot]);
        float distance = vec_length(way);
        float share = world->route[slot].kind == ROUTE_GIVEN
                          ? lesser(distance * TICK_RATE / VALUE(speed), 1)
                          : share_to_reach(traits, distance);
        desire = vec_along(desire, vec_unit(way), share * VALUE(path));
    }
    if (VALUE(wander) > 0) desire = vec_along(desire, wander(world, slot), VALUE(wander));
    if (VALUE(forward) > 0)
        desire = vec_along(desire, maths_direction(world->angle[slot]), VALUE(forward));
    if (!(flags & IS_PROJECTILE))
        return vec_scale(desire, VALUE(speed) / greater(vec_length(desire), 1));
    /* A shot with nothing to home on flies on. */
    return vec_scale(vec_unit(vec_is_zero(desire) ? world->velocity[slot] : desire), VALUE(speed));
}

static Vec2 turned_toward(Vec2 current, Vec2 wanted, Vec2 turn) {
    float current_length = vec_length(current), wanted_length = vec_length(wanted);
    if (current_length < 1e-6f ||
        vec_dot(current, wanted) >= turn.x * current_length * wanted_length)
        return wanted;
    turn.y = copysignf(turn.y, vec_cross(current, wanted));
    return vec_scale(vec_rotate(current, turn), wanted_length / current_length);
}

static void steer(const World *world, int32_t slot) {
    double scratch[TRAIT_COUNT];
    const double *traits = traits_values(world, slot, FOR_STEERING, scratch);
    Vec2 current = world->velocity[slot], wanted = wanted_velocity(world, slot, traits);
    if (VALUE(turn_rate) < TAU / 2 * TICK_RATE)
        wanted = turned_toward(current, wanted, TURN_IN_A_TICK(world, slot, turn_rate));
    float most = VALUE(acceleration) * TICK_SECONDS;
    world->steering[slot] =
        most == INFINITY ? wanted : vec_add(current, vec_limit(vec_sub(wanted, current), most));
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

static void visit_selected(void *context, int task) {
    const Pass *pass = context;
    const Slots *selected = &pass->world->selected;
    int32_t end = lesser_int((task + 1) * ENTITIES_PER_TASK, selected->count);
    for (int32_t i = task * ENTITIES_PER_TASK; i < end; i++)
        if (!(pass->world->flags[selected->items[i]] & IS_STUNNED))
            pass->visit(pass->world, selected->items[i]);
}

static void visit_all(World *world, Flags flags, Pass pass) {
    run_tasks(world, visit_selected, &pass,
              tasks_for(world_select(world, flags)->count, ENTITIES_PER_TASK));
}

void steering_step(World *world) { visit_all(world, BLENDS, (Pass){world, steer}); }

void facing_step(World *world) { visit_all(world, TURNS, (Pass){world, face}); }
