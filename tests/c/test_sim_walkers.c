/* Bodies that chase a goal round walls, against an exact search. ROUNDS and SEED choose the levels.
 */
#include "path_oracle.h"

enum { WALKERS = 10, GOALS = 5, BYSTANDERS = 4200 };
enum { TICKS_AT_REST = 40, MOST_TICKS = 12000, KEEP_RADIUS = 10 };

typedef struct Walker {
    int32_t slot, goal, ticks; /* until it last moved */
    Vec2 start;
    double walked;
} Walker;

static Level level;
static Oracle oracle;
static Walker walkers[WALKERS];

static int32_t spawn_goal(Vec2 at) {
    int32_t slot = entity_spawn(&level.world, DRIFTER, at.x, at.y);
    entity_set_trait(&level.world, slot, TRAIT_flow_goal, 1);
    return slot;
}

static void set_chasing(int32_t slot, int32_t goal, double speed) {
    entity_set_trait(&level.world, slot, TRAIT_radius, level.radius);
    entity_set_trait(&level.world, slot, TRAIT_chase, 1);
    entity_set_trait(&level.world, slot, TRAIT_speed, speed);
    entity_set_target(&level.world, slot, goal);
}

static Walker spawn_walker(Vec2 at, int32_t goal) {
    static const double SPEEDS[] = {40, 90, 150, 300, 600};
    int32_t slot = entity_spawn(&level.world, DRIFTER, at.x, at.y);
    set_chasing(slot, goal, SPEEDS[below(5)]);
    return (Walker){.slot = slot, .goal = goal};
}

static Vec2 roomy_place(void) { return place_for(&oracle, &level, level.radius); }

static void check_fit(int32_t slot) {
    Vec2 at = level.world.position[slot];
    EXPECT(&level, oracle_fits(&oracle, point_of(at), level.radius - level.slack),
           "%d is in a wall at %.9g, %.9g on tick %d", slot, at.x, at.y, (int)level.world.tick);
}

static void walk_until_all_rest(void) {
    World *world = &level.world;
    for (int i = 0; i < WALKERS; i++) walkers[i].start = world->position[walkers[i].slot];
    for (int tick = 1, last = 0; tick < last + TICKS_AT_REST && tick < MOST_TICKS; tick++) {
        run_tick(world);
        for (Walker *it = walkers; it < walkers + WALKERS; it++) {
            double step = distance_between(world->position[it->slot], world->previous[it->slot]);
            if (step > 0) check_fit(it->slot);
            if (step > level.slack) it->walked += step, it->ticks = last = tick;
        }
    }
}

/* It is as near to its goal as it can be, or else within `reach`, and came by a short way. `spare`
 * is for the ticks in which it may still have followed an old plan. */
static void check_walk(const Walker *it, double reach, int spare) {
    const World *world = &level.world;
    Point end = point_of(world->position[it->slot]), goal = point_of(world->position[it->goal]);
    double left = length_of(goal - end), step = world->speed[it->slot] * TICK_SECONDS;
    double allowed = left - 2 - level.slack;
    bool is_stuck = false;
    if (left > reach) {
        bool has_room = oracle_fits(&oracle, point_of(it->start), level.radius);
        oracle_spread_from(&oracle, point_of(it->start), has_room ? 0 : level.slack);
        is_stuck = oracle_approach(&oracle, goal, allowed) < allowed;
    }
    EXPECT(&level, !is_stuck, "%d stops at %.9g, %.9g, %g from its goal and not %g", it->slot,
           creal(end), cimag(end), left, oracle_approach(&oracle, goal, allowed));
    oracle_spread_from(&oracle, point_of(it->start), level.slack);
    double shortest = oracle_distance(&oracle, end);
    EXPECT(&level, it->walked <= 1.1 * shortest + 2 + spare * step,
           "%d walks %g and not %g, to end %g from its goal", it->slot, it->walked, shortest, left);
    /* A step ends at each waypoint, so a fast walker loses time at corners. */
    EXPECT(&level, it->ticks <= 1.2 * shortest / step + shortest / 8 + 10 + spare,
           "%d takes %d ticks for %g at %g a tick", it->slot, it->ticks, shortest, step);
}

/* In a large crowd, each walker plans less often. */
static void spawn_bystanders(void) {
    for (int i = 0; i < BYSTANDERS; i++) {
        int32_t slot = entity_spawn(&level.world, DRIFTER, 20.0f * (float)i, 5e5f);
        entity_set_trait(&level.world, slot, TRAIT_forward, 1);
        entity_set_trait(&level.world, slot, TRAIT_speed, 0);
    }
}

static void on_each_level(void (*play)(void)) {
    int first = setting("SEED", 0);
    for (int seed = first; seed < first + setting("ROUNDS", 12); seed++) {
        level_start(&level, seed);
        oracle_take_walls(&oracle, &level);
        if (seed % 5 == 3) spawn_bystanders();
        play();
        world_free(&level.world);
    }
    oracle_free(&oracle);
}

static void walk_and_check(double reach, int spare) {
    oracle_build(&oracle, &level, level.radius);
    walk_until_all_rest();
    for (int i = 0; i < WALKERS; i++) check_walk(&walkers[i], reach, spare);
}

/* Some goals have room round them, some hug a wall, and some may be in one. */
static void play_still_goals(void) {
    int32_t goals[GOALS];
    for (int i = 0; i < GOALS; i++)
        goals[i] = spawn_goal(i < 2   ? roomy_place()
                              : i < 4 ? place_for(&oracle, &level, 0.5)
                                      : anywhere_in(&level));
    for (int i = 0; i < WALKERS; i++) walkers[i] = spawn_walker(roomy_place(), goals[i % GOALS]);
    walk_and_check(0, 0);
}

/* The oracle does not know of the keep, so it measures ways that a walker cuts short on touching
 * it.
 */
static void play_solid_goal(void) {
    int32_t keep = spawn_goal(place_for(&oracle, &level, 4));
    entity_set_trait(&level.world, keep, TRAIT_radius, KEEP_RADIUS);
    entity_set_trait(&level.world, keep, TRAIT_solid, 1);
    double reach = KEEP_RADIUS + level.radius + 1;
    for (int i = 0; i < WALKERS; i++) {
        Vec2 at = roomy_place();
        while (distance_between(at, level.world.position[keep]) < reach) at = roomy_place();
        walkers[i] = spawn_walker(at, keep);
    }
    walk_and_check(reach, 0);
}

static void play_changes(void) {
    int32_t goals[GOALS], lure = spawn_goal(roomy_place());
    for (int i = 0; i < GOALS; i++) {
        goals[i] = spawn_goal(roomy_place());
        set_chasing(goals[i], lure, 100);
    }
    for (int i = 0; i < WALKERS; i++) walkers[i] = spawn_walker(roomy_place(), goals[i % GOALS]);
    for (int tick = 0; tick < 60; tick++) {
        if (tick % 4 == 0) level_change(&level), oracle_take_walls(&oracle, &level);
        run_tick(&level.world);
        for (int i = 0; i < WALKERS; i++) check_fit(walkers[i].slot);
    }
    for (int i = 0; i < GOALS; i++) entity_set_trait(&level.world, goals[i], TRAIT_speed, 0);
    walk_and_check(0, 32);
}

/* They start in a heap, and each goes when it touches the goal. */
static void play_clumsy(void) {
    World *world = &level.world;
    Vec2 from = roomy_place(), to = roomy_place();
    int32_t goal = spawn_goal(to), left = WALKERS, manner = 1 + below(7);
    oracle_build(&oracle, &level, level.radius);
    oracle_spread_from(&oracle, point_of(from), 0);
    double shortest = oracle_distance(&oracle, point_of(to));
    if (shortest == INFINITY) return;
    for (Walker *it = walkers; it < walkers + WALKERS; it++) {
        *it = spawn_walker(from, goal);
        entity_set_trait(world, it->slot, TRAIT_speed, 90);
        if (manner & 1) entity_set_trait(world, it->slot, TRAIT_separation, 0.25);
        if (manner & 2) entity_set_trait(world, it->slot, TRAIT_acceleration, 400);
        if (manner & 4) entity_set_trait(world, it->slot, TRAIT_turn_rate, 8);
    }
    int32_t last = NO_SLOT;
    for (int tick = 0; left && tick < 600 + 2 * shortest; tick++) {
        run_tick(world);
        for (const Walker *it = walkers; it < walkers + WALKERS; it++) {
            if (!is_alive(world, it->slot)) continue;
            check_fit(it->slot);
            if (distance_between(world->position[it->slot], to) < level.radius + TILE)
                entity_remove(world, it->slot), left--;
            else
                last = it->slot;
        }
    }
    EXPECT(&level, !left, "%d of manner %d are stuck, %d at %.9g, %.9g", left, manner, last,
           world->position[last].x, world->position[last].y);
}

static void play_buried(void) {
    int32_t goal = spawn_goal(roomy_place());
    for (int i = 0; i < 10 * WALKERS; i++) {
        Vec2 at = i % 2 ? anywhere_in(&level) : level.shapes[below(level.count - 1)].at;
        spawn_walker(at, goal);
        if (i % 3 == 0) entity_set_trait(&level.world, goal + 1 + i, TRAIT_chase, 0);
    }
    run_tick(&level.world);
    for (int i = 0; i < 10 * WALKERS; i++) check_fit(goal + 1 + i);
}

static void walkers_come_as_near_as_they_can_by_a_short_way(void **state) {
    (void)state;
    on_each_level(play_still_goals);
}

static void walkers_come_to_touch_a_solid_goal(void **state) {
    (void)state;
    on_each_level(play_solid_goal);
}

static void walkers_keep_up_with_moving_goals_and_changing_walls(void **state) {
    (void)state;
    on_each_level(play_changes);
}

static void walkers_that_jostle_or_are_slow_to_turn_arrive(void **state) {
    (void)state;
    on_each_level(play_clumsy);
}

static void a_body_that_starts_in_a_wall_gets_out(void **state) {
    (void)state;
    on_each_level(play_buried);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walkers_come_as_near_as_they_can_by_a_short_way),
        cmocka_unit_test(walkers_come_to_touch_a_solid_goal),
        cmocka_unit_test(walkers_keep_up_with_moving_goals_and_changing_walls),
        cmocka_unit_test(walkers_that_jostle_or_are_slow_to_turn_arrive),
        cmocka_unit_test(a_body_that_starts_in_a_wall_gets_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
