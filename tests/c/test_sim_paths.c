/* `paths_find` against an exact search. ROUNDS and SEED choose the levels. */
#include "path_oracle.h"
#include "sim/navigation/paths.h"

enum { STAGES = 2, CHANGES = 12, SOURCES = 4, ENDS = 8 };

static Level level;
static Oracle oracle;

static int32_t find(World *world, Vec2 from, Vec2 to) {
    return paths_find(world, from.x, from.y, to.x, to.y, level.radius);
}

/* Gives its length. */
static double check_clearance(Vec2 from, Vec2 to, int32_t count) {
    const Vec2 *points = paths_points(&level.world);
    EXPECT(&level,
           distance_between(points[0], from) + distance_between(points[count - 1], to) <=
               level.slack,
           "the way from %.9g, %.9g has other ends", from.x, from.y);
    double length = 0;
    for (int32_t i = 1; i < count; i++) {
        Point a = point_of(points[i - 1]), b = point_of(points[i]);
        EXPECT(&level, oracle_is_clear(&oracle, a, b, level.radius - level.slack),
               "the leg from %.9g, %.9g meets a wall", creal(a), cimag(a));
        length += length_of(b - a);
    }
    return length;
}

/* A way that only one of the two finds passes if it clears the walls, by the level's slack. */
static bool check_way(Vec2 from, Vec2 to) {
    double shortest = oracle_distance(&oracle, point_of(to));
    int32_t count = find(&level.world, from, to);
    double length = count ? check_clearance(from, to, count) : INFINITY;
    EXPECT(&level, length <= 1.1 * shortest, "from %.9g, %.9g to %.9g, %.9g is %g, and not %g",
           from.x, from.y, to.x, to.y, length, shortest);
    return shortest < INFINITY;
}

static void ways_are_found_and_clear_and_short(void **state) {
    (void)state;
    int first = setting("SEED", 0), asked = 0, open = 0;
    for (int seed = first; seed < first + setting("ROUNDS", 12); seed++) {
        level_start(&level, seed);
        for (int stage = 0; stage < STAGES; stage++) {
            for (int i = 0; stage && i < CHANGES; i++) level_change(&level);
            oracle_build(&oracle, &level, level.radius);
            for (int source = 0; source < SOURCES; source++) {
                Vec2 from = place_for(&oracle, &level, level.radius);
                oracle_spread_from(&oracle, point_of(from), 0);
                for (int end = 0; end < ENDS; end++, asked++)
                    open += check_way(from, place_for(&oracle, &level, level.radius));
            }
        }
        world_free(&level.world);
    }
    oracle_free(&oracle);
    /* An oracle that found nothing would pass everything. */
    assert_true(setting("ROUNDS", 12) < 12 || open > asked / 2);
}

static void compare_with_a_fresh_world(Vec2 from, Vec2 to) {
    World fresh;
    start_scene(&fresh, LEVEL_CAPACITY, scene_stream);
    /* The same slots, since those break ties, but made solid in the opposite order. */
    int32_t top = pool_top(&level.world.entities);
    for (int32_t slot = 0; slot < top; slot++) {
        const Shape *shape = level.shapes;
        while (shape < level.shapes + level.count && shape->slot != slot) shape++;
        if (shape < level.shapes + level.count)
            spawn_shape(&fresh, shape);
        else
            entity_spawn(&fresh, DRIFTER, 0, 0);
        entity_set_trait(&fresh, slot, TRAIT_solid, 0);
    }
    for (int i = level.count; i--;) entity_unset_trait(&fresh, level.shapes[i].slot, TRAIT_solid);
    int32_t count = find(&level.world, from, to);
    EXPECT(&level,
           find(&fresh, from, to) == count &&
               (!count ||
                !memcmp(paths_points(&fresh), paths_points(&level.world), count * sizeof(Vec2))),
           "a fresh world has another way from %.9g, %.9g", from.x, from.y);
    world_free(&fresh);
}

static void a_way_depends_on_the_walls_alone(void **state) {
    (void)state;
    int first = setting("SEED", 0);
    for (int seed = first; seed < first + setting("ROUNDS", 12); seed++) {
        level_start(&level, seed);
        for (int stage = 0; stage < 6; stage++) {
            for (int i = below(CHANGES); i >= 0; i--) {
                Vec2 from = anywhere_in(&level);
                if (below(2)) find(&level.world, from, anywhere_in(&level));
                level_change(&level);
                if (below(2)) run_tick(&level.world);
            }
            oracle_take_walls(&oracle, &level);
            Vec2 to = place_for(&oracle, &level, level.radius);
            /* This leaves a search for the same goal half done. */
            find(&level.world, place_for(&oracle, &level, level.radius), to);
            compare_with_a_fresh_world(place_for(&oracle, &level, level.radius / 2), to);
        }
        world_free(&level.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ways_are_found_and_clear_and_short),
        cmocka_unit_test(a_way_depends_on_the_walls_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
