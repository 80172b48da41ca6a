/* Every query, against brute force in doubles. Within ROUNDING of an edge either answer is right.
 */
#include "base/maths.h"
#include "sim/kit/live_numbers.h"
#include "sim/spatial/query.h"
#include "sim_scene.h"

#define ROUNDING 0.03

static double gap_to_cone(const Query *cone, Vec2 at) {
    Vec2 apex = {cone->x, cone->y};
    double facing = atan2(cone->dy, cone->dx),
           bearing = atan2((double)at.y - apex.y, (double)at.x - apex.x);
    if (fabs(remainder(bearing - facing, TAU)) <= cone->half_arc)
        return distance_between(at, apex) - cone->range;
    double gap = INFINITY;
    for (int side = -1; side <= 1; side += 2) {
        Vec2 edge =
            vec_scale(maths_direction((float)facing + (float)side * cone->half_arc), cone->range);
        gap = fmin(gap, distance_to_segment(at, apex, edge));
    }
    return gap;
}

/* Below zero if the query should find the entity. */
static double gap_of(const World *world, const Query *query, int32_t slot) {
    uint32_t flags = query->flags ? query->flags : IS_TANGIBLE;
    if (!(world->flags[slot] & flags) || slot == query->asker) return INFINITY;
    if (query->relation != RELATION_ANY &&
        factions_relation(world, query->asker, slot) != query->relation)
        return INFINITY;
    Vec2 at = world->position[slot], from = {query->x, query->y};
    Box box = {from.x, from.y, from.x + query->dx, from.y + query->dy};
    double gap = query->shape == SHAPE_CIRCLE ? distance_between(at, from) - query->range
                 : query->shape == SHAPE_BOX  ? distance_between(at, box_closest(box, at))
                 : query->shape == SHAPE_CONE
                     ? gap_to_cone(query, at)
                     : distance_to_segment(at, from, (Vec2){query->dx, query->dy}) - query->range;
    return gap - world->radius[slot];
}

static int32_t any_living(const World *world) {
    for (;;) {
        int32_t slot = below(world->entities.extent);
        if (is_alive(world, slot)) return slot;
    }
}

static Query random_query(const World *world, Layout layout, Shape shape) {
    Vec2 from = place_in(layout), facing = maths_direction(between(0, TAU));
    Query query = {.shape = shape,
                   .x = from.x,
                   .y = from.y,
                   .range = (float)below(20) * 8,
                   .asker = any_living(world),
                   .relation = below(4),
                   .flags = below(2) ? IS_ALIVE : 0,
                   .half_arc = between(0, TAU / 2),
                   .dx = facing.x,
                   .dy = facing.y};
    if (shape == SHAPE_BOX)
        query.range = 0, query.dx = (float)below(30) * 8, query.dy = (float)below(30) * 8;
    if (shape == SHAPE_RAY)
        query.range = (float)below(3) * 4, query.dx *= 900, query.dy *= (float)below(2) * 900;
    return query;
}

static int check_all(World *world, const Query *query) {
    double token = query_all(world, query);
    int32_t next = (int32_t)query_next(world, token), count = 0;
    for (int32_t slot = 0; slot < world->entities.extent; slot++) {
        bool was_found = next == slot;
        if (was_found) next = (int32_t)query_next(world, token), count++;
        double gap = gap_of(world, query, slot);
        assert_true(was_found ? gap <= ROUNDING : gap > -ROUNDING);
    }
    assert_int_equal(next, NO_SLOT);
    assert_true(query_next(world, token) == LIST_IS_GONE);
    return count;
}

static double score_of(const World *world, const Query *query, int32_t slot) {
    if (query->shape == SHAPE_RAY) return query_ray_entry(world, query, slot);
    return distance_between(world->position[slot], (Vec2){query->x, query->y});
}

static void check_nearest(World *world, const Query *query) {
    int32_t found = query_nearest(world, query);
    assert_true(found == NO_SLOT || gap_of(world, query, found) <= ROUNDING);
    for (int32_t slot = 0; slot < world->entities.extent; slot++) {
        if (gap_of(world, query, slot) > -ROUNDING) continue;
        assert_int_not_equal(found, NO_SLOT);
        double best = score_of(world, query, found), score = score_of(world, query, slot);
        assert_true(best <= score * (1 + 1e-6));
        if (vec_is_zero(vec_sub(world->position[slot], world->position[found])) && best == score)
            assert_true(found <= slot);
    }
}

static void meddle(World *world, Layout layout) {
    int32_t slot = any_living(world);
    switch (below(6)) {
    case 0: spawn_random(world, layout, DRIFTER); break;
    case 1: entity_kill(world, slot, NO_SLOT); break;
    case 2: entity_set_live(world, slot, LIVE_x, place_in(layout).x); break;
    case 3: entity_set_live(world, slot, LIVE_y, world->position[slot].y + between(-9, 9)); break;
    case 4: entity_set_trait(world, slot, TRAIT_faction, below(SIDES + 1)); break;
    default: entity_set_trait(world, slot, TRAIT_radius, between(0, 40));
    }
}

static void queries_match_brute_force(void **state) {
    (void)state;
    int found = 0;
    for (int round = 0; round < 2 * LAYOUTS; round++) {
        World world;
        Layout layout = round % LAYOUTS;
        start_scene(&world, 4000, round);
        if (round >= LAYOUTS) world_use_narrow_vectors(&world);
        populate(&world, layout, round >= LAYOUTS ? 300 : 2500);
        for (int i = 0; i < 160; i++) {
            if (i % 40 == 39) run_tick(&world);
            for (int changes = below(5); changes; changes--) meddle(&world, layout);
            Query query = random_query(&world, layout, i % 4);
            found += check_all(&world, &query);
            if (query.shape == SHAPE_CIRCLE && below(3) == 0) query.range = INFINITY;
            if (query.shape == SHAPE_CIRCLE || query.shape == SHAPE_RAY)
                check_nearest(&world, &query);
        }
        world_free(&world);
    }
    assert_true(found > 10000);
}

static void more_spawns_than_the_strays_hold_are_all_found(void **state) {
    (void)state;
    World world;
    start_scene(&world, 60000, 1);
    populate(&world, SCATTERED, 50000);
    for (int i = 0; i < 9000; i++) {
        int32_t slot = entity_spawn(&world, DRIFTER, 5000 + (float)i * 20, 0);
        Query query = {
            .x = world.position[slot].x, .range = 1, .asker = NO_SLOT, .relation = RELATION_ANY};
        if (i % 8 == 0) assert_int_equal(query_nearest(&world, &query), slot);
    }
    world_free(&world);
}

static void an_empty_world_has_no_answers(void **state) {
    (void)state;
    World world;
    start_scene(&world, 1, 1);
    run_tick(&world);
    Query query = {.range = INFINITY, .asker = NO_SLOT, .relation = RELATION_ANY};
    assert_int_equal(query_nearest(&world, &query), NO_SLOT);
    assert_int_equal(check_all(&world, &query), 0);
    world_free(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_match_brute_force),
        cmocka_unit_test(more_spawns_than_the_strays_hold_are_all_found),
        cmocka_unit_test(an_empty_world_has_no_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
