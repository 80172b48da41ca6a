/* The step, against brute force and against itself. */
#include "base/hash.h"
#include "platform/workers.h"
#include "sim/store/factions.h"
#include "sim/store/snapshot.h"
#include "sim_scene.h"
#include <malloc.h>

enum { CROWD = 1200 };

static double swept_gap(const World *world, int32_t a, int32_t b) {
    Vec2 from = vec_sub(world->previous[a], world->previous[b]),
         to = vec_sub(world->position[a], world->position[b]);
    return distance_to_segment((Vec2){0, 0}, from, vec_sub(to, from)) - world->radius[a] -
           world->radius[b];
}

static void contacts_match_brute_force(void **state) {
    (void)state;
    static uint8_t hits[CROWD][CROWD];
    for (Layout layout = 0; layout < LAYOUTS; layout++) {
        World world;
        start_scene(&world, CROWD, layout);
        world.definitions.profiles[SHOT].listens = world.definitions.profiles[FIGHTER].listens =
            1 << EVENT_HIT;
        profile_of(&world, FIGHTER)[TRAIT_rehit] = 0;
        world_refresh(&world);
        populate(&world, layout, CROWD);
        world_step(&world);
        assert_true(world.events.count > 100);
        for (int32_t i = 0; i < world.events.count; i++)
            hits[world.events.items[i].slot][world.events.items[i].other]++;
        for (int32_t a = 0; a < CROWD; a++)
            for (int32_t b = 0; b < CROWD; b++) {
                bool may_hit = world.profile[a] != DRIFTER && world.profile[b] != SHOT &&
                               factions_relation(&world, a, b) == RELATION_ENEMY;
                double gap = may_hit ? swept_gap(&world, a, b) : INFINITY;
                assert_true(hits[a][b] ? hits[a][b] == 1 && gap < 0.03 : gap > -0.03);
                hits[a][b] = 0;
            }
        world_free(&world);
    }
}

static void every_contact_in_a_huge_pile_lands(void **state) {
    (void)state;
    enum { EACH = 1500 };
    World world;
    start_scene(&world, 2 * EACH, 1);
    profile_of(&world, SHOT)[TRAIT_faction] = 1;
    profile_of(&world, DRIFTER)[TRAIT_faction] = 2;
    profile_of(&world, DRIFTER)[TRAIT_max_health] = 1e6;
    world_refresh(&world);
    for (int i = 0; i < 2 * EACH; i++) entity_spawn(&world, i < EACH ? DRIFTER : SHOT, 5, 5);
    run_tick(&world);
    for (int32_t slot = 0; slot < EACH; slot++) assert_true(world.health[slot] == 1e6 - EACH);
    world_free(&world);
}

static void a_shot_hits_the_earliest_first(void **state) {
    (void)state;
    World world;
    start_scene(&world, 64, 1);
    profile_of(&world, SHOT)[TRAIT_faction] = 1;
    profile_of(&world, SHOT)[TRAIT_pierce] = 2;
    profile_of(&world, DRIFTER)[TRAIT_faction] = 2;
    profile_of(&world, DRIFTER)[TRAIT_max_health] = 5;
    profile_of(&world, DRIFTER)[TRAIT_radius] = 1;
    world_refresh(&world);
    for (int i = 0; i < 40; i++)
        entity_spawn(&world, DRIFTER, 100 + (float)(i * 7 % 40) * 0.25f, 0);
    int32_t shot = entity_spawn(&world, SHOT, 0, 0);
    world.velocity[shot].x = 500 * TICK_RATE;
    world_step(&world);
    for (int32_t slot = 0; slot < 40; slot++)
        assert_int_equal(world.health[slot], slot * 7 % 40 < 3 ? 4 : 5);
    assert_false(is_alive(&world, shot));
    world_free(&world);
}

/* Returns how many overlap it. */
static int expected_push(const World *world, int32_t slot, Vec2 *push) {
    int overlaps = 0;
    *push = (Vec2){0, 0};
    for (int32_t other = 0; other < world->entities.extent; other++) {
        double distance = distance_between(world->previous[slot], world->previous[other]);
        double depth = world->radius[slot] + world->radius[other] - distance;
        if (other == slot || depth <= 0 || world->profile[other] != FIGHTER) continue;
        double share =
            2 * TRAIT(world, other, mass) / (TRAIT(world, slot, mass) + TRAIT(world, other, mass));
        *push = vec_along(*push, vec_sub(world->previous[slot], world->previous[other]),
                          (float)(0.25 * share * depth / distance));
        overlaps++;
    }
    return overlaps;
}

static void separation_matches_brute_force(void **state) {
    (void)state;
    for (int round = 0; round < 6; round++) {
        World world;
        Layout layout = round % 3;
        start_scene(&world, 2500, round);
        profile_of(&world, FIGHTER)[TRAIT_speed] = 0;
        world_refresh(&world);
        for (int i = 0; i < 2500; i++) {
            int32_t slot = spawn_random(&world, layout, below(8) ? FIGHTER : DRIFTER);
            if (round >= 3 && below(50) == 0)
                entity_set_trait(&world, slot, TRAIT_mass, between(0.1f, 50));
        }
        world_step(&world);
        int checked = 0;
        for (int32_t slot = 0; slot < 2500; slot++) {
            Vec2 push;
            if (world.profile[slot] != FIGHTER || expected_push(&world, slot, &push) >= 32)
                continue;
            double tolerance = layout == CLUSTERED ? 0.03 : 0.002 + 1e-4 * vec_length(push);
            assert_true(distance_between(vec_add(world.previous[slot], push),
                                         world.position[slot]) < tolerance);
            checked++;
        }
        assert_true(checked > 500);
        world_free(&world);
    }
}

static void thousands_on_one_point_spread_out(void **state) {
    (void)state;
    World world;
    start_scene(&world, 5000, 1);
    for (int i = 0; i < 5000; i++) entity_spawn(&world, FIGHTER, 100, 100);
    for (int tick = 0; tick < 120; tick++) run_tick(&world);
    double total = 0;
    for (int32_t slot = 0; slot < 5000; slot++)
        total += distance_between(world.position[slot], (Vec2){100, 100});
    assert_in_range(total / 5000, 100, 2000);
    world_free(&world);
}

static void chasers_head_for_the_nearest_enemy_in_sight(void **state) {
    (void)state;
    for (Layout layout = 0; layout < LAYOUTS; layout++) {
        World world;
        start_scene(&world, 2000, layout);
        float sight = layout == MIXED_SIZES ? 20 : INFINITY;
        profile_of(&world, FIGHTER)[TRAIT_sight] = sight;
        world_refresh(&world);
        for (int i = 0; i < 2000; i++) {
            int32_t slot = spawn_random(&world, layout, FIGHTER);
            if (layout == SCATTERED)
                entity_set_trait(&world, slot, TRAIT_faction, world.position[slot].x < 0 ? 1 : 2);
        }
        world_step(&world);
        for (int32_t slot = 0; slot < 2000; slot++) {
            Vec2 way = {0, 0};
            float least = INFINITY;
            for (int32_t other = 0; other < 2000; other++) {
                Vec2 apart = vec_sub(world.previous[other], world.previous[slot]);
                float squared = vec_dot(apart, apart), reach = sight + world.radius[other];
                if (squared < least && squared <= reach * reach &&
                    factions_relation(&world, slot, other) == RELATION_ENEMY)
                    least = squared, way = apart;
            }
            assert_true(distance_between(world.velocity[slot],
                                         vec_limit(vec_scale(way, TICK_RATE), 60)) < 0.01);
        }
        world_free(&world);
    }
}

static double depth_in_wall(const World *world, int32_t wall, Vec2 at) {
    float width = TRAITF(world, wall, width) / 2, height = TRAITF(world, wall, height) / 2;
    Vec2 centre = world->position[wall];
    Box box = {centre.x - width, centre.y - height, centre.x + width, centre.y + height};
    return (width > 0 ? 0 : world->radius[wall]) - distance_between(at, box_closest(box, at));
}

static void add_box(World *world, float x, float y, float width, float height) {
    int32_t wall = entity_spawn(world, WALL, x, y);
    entity_set_trait(world, wall, TRAIT_width, width);
    entity_set_trait(world, wall, TRAIT_height, height);
}

static void nothing_gets_through_a_wall(void **state) {
    (void)state;
    enum { WALLS = 7 };
    World world;
    start_scene(&world, 1000, 1);
    for (int side = -1; side <= 1; side += 2)
        add_box(&world, (float)side * 700, 0, 1, 1500),
            add_box(&world, 0, (float)side * 700, 1500, 1);
    add_box(&world, 650, 650, 40, 60);
    entity_spawn(&world, WALL, -650, 0), entity_spawn(&world, WALL, 0, 660);
    profile_of(&world, SHOT)[TRAIT_bounce] = INFINITY;
    world_refresh(&world);
    populate(&world, SCATTERED, 900);
    for (int tick = 0; tick < 200; tick++) {
        for (int i = 0; i < 20; i++)
            entity_push(&world, WALLS + below(900), between(-4e4f, 4e4f), between(-4e4f, 4e4f));
        run_tick(&world);
        for (int32_t slot = WALLS; slot < WALLS + 900; slot++) {
            assert_true(fabsf(world.position[slot].x) < 700 && fabsf(world.position[slot].y) < 700);
            for (int32_t wall = 0; wall < WALLS; wall++)
                assert_true(depth_in_wall(&world, wall, world.position[slot]) < -7.9);
        }
    }
    world_free(&world);
}

static uint64_t hash_after_a_battle(int threads, bool is_narrow) {
    World world;
    start_scene(&world, 9000, 7);
    workers_start(&world.parallel, threads);
    if (is_narrow) world_use_narrow_vectors(&world);
    profile_of(&world, FIGHTER)[TRAIT_max_health] = 6;
    profile_of(&world, FIGHTER)[TRAIT_contact_damage] = 1;
    profile_of(&world, SHOT)[TRAIT_pierce] = profile_of(&world, SHOT)[TRAIT_chain] = 2;
    profile_of(&world, SHOT)[TRAIT_knockback] = 50;
    profile_of(&world, DRIFTER)[TRAIT_cohere] = profile_of(&world, DRIFTER)[TRAIT_orbit] = 1;
    profile_of(&world, DRIFTER)[TRAIT_face] = FACE_TARGET;
    world_refresh(&world);
    for (Layout layout = 0; layout < LAYOUTS; layout++)
        populate(&world, layout, layout == PILED ? 400 : 1900);
    add_box(&world, 0, 0, 30, 400);
    entity_set_trait(&world, 0, TRAIT_flow_goal, 1);
    for (int tick = 0; tick < 12; tick++) run_tick(&world);
    Block blocks[MAX_BLOCKS];
    uint64_t hash = 0;
    for (int i = 0, count = snapshot_blocks(&world, blocks, false); i < count; i++)
        hash = hash_bytes(blocks[i].data, (size_t)blocks[i].stride * blocks[i].count, hash);
    assert_in_range(world.entities.count, 3000, 7900);
    workers_stop(&world.parallel);
    world_free(&world);
    return hash;
}

static void threads_and_vector_width_change_nothing(void **state) {
    (void)state;
    uint64_t expected = hash_after_a_battle(1, false);
    assert_int_equal(hash_after_a_battle(2, false), expected);
    assert_int_equal(hash_after_a_battle(5, true), expected);
}

static void a_steady_tick_allocates_nothing(void **state) {
    (void)state;
    World world;
    start_scene(&world, 3000, 1);
    profile_of(&world, FIGHTER)[TRAIT_contact_damage] = 1;
    profile_of(&world, SHOT)[TRAIT_lifetime] = profile_of(&world, DRIFTER)[TRAIT_lifetime] = 0.1;
    world_refresh(&world);
    for (int i = 0; i < 1000; i++) spawn_random(&world, SCATTERED, FIGHTER);
    size_t settled = 0;
    for (int tick = 0; tick < 700; tick++) {
        for (int i = 0; i < 20; i++) spawn_random(&world, SCATTERED, SHOT + i % 2);
        run_tick(&world);
        struct mallinfo2 heap = mallinfo2();
        if (tick <= 500) settled = heap.uordblks + heap.hblkhd;
        assert_int_equal(heap.uordblks + heap.hblkhd, settled);
    }
    world_free(&world);
}

static void a_pool_hands_out_the_lowest_slot_and_never_repeats_an_id(void **state) {
    (void)state;
    enum { CAPACITY = 200 };
    Arena arena = {0};
    Pool pool;
    pool_init(&pool, &arena, CAPACITY);
    uint32_t last[CAPACITY] = {0};
    bool is_used[CAPACITY + 1] = {false};
    for (int i = 0; i < 20000; i++) {
        int32_t slot = below(CAPACITY), lowest = 0;
        while (is_used[lowest]) lowest++;
        if (is_used[slot] && below(i % 4000 < 2000 ? 4 : 1) == 0) {
            pool_release(&pool, slot);
            is_used[slot] = false;
        } else {
            slot = pool_acquire(&pool);
            assert_int_equal(slot, lowest == CAPACITY ? NO_SLOT : lowest);
            if (slot == NO_SLOT) continue;
            assert_true(pool.generation[slot] > last[slot]);
            last[slot] = pool.generation[slot];
            is_used[slot] = true;
        }
        const int32_t *active = pool_active(&pool), *next = active;
        for (slot = 0; slot < CAPACITY; slot++)
            if (is_used[slot]) assert_int_equal(*next++, slot);
        assert_int_equal(next - active, pool.count);
    }
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contacts_match_brute_force),
        cmocka_unit_test(every_contact_in_a_huge_pile_lands),
        cmocka_unit_test(a_shot_hits_the_earliest_first),
        cmocka_unit_test(separation_matches_brute_force),
        cmocka_unit_test(thousands_on_one_point_spread_out),
        cmocka_unit_test(chasers_head_for_the_nearest_enemy_in_sight),
        cmocka_unit_test(nothing_gets_through_a_wall),
        cmocka_unit_test(threads_and_vector_width_change_nothing),
        cmocka_unit_test(a_steady_tick_allocates_nothing),
        cmocka_unit_test(a_pool_hands_out_the_lowest_slot_and_never_repeats_an_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
