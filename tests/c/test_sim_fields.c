/* The second columns of flags and of owned traits. */
#include "sim/store/snapshot.h"
#include "sim_scene.h"

static void a_rare_flag_comes_and_goes_with_its_trait(void **state) {
    (void)state;
    World world;
    start_scene(&world, 100, 1);
    populate(&world, SCATTERED, 100);
    for (int32_t slot = 40; slot < 43; slot++)
        entity_set_trait(&world, slot, TRAIT_pickup_range, 9);
    assert_int_equal(world_select(&world, RARE(COLLECTS))->count, 3);

    entity_unset_trait(&world, 40, TRAIT_pickup_range);
    entity_remove(&world, 41);
    const Slots *collectors = world_select(&world, RARE(COLLECTS));
    assert_int_equal(collectors->count, 1);
    assert_int_equal(collectors->items[0], 42);
    for (int32_t slot = 0; slot < 100; slot++)
        assert_int_equal(has_any_flag(&world, slot, RARE(COLLECTS)), slot == 42);

    assert_true(snapshot_prepare(&world, 100, 0, 0, 0));
    assert_false(has_any_flag(&world, 42, RARE(COLLECTS)));
    world_free(&world);
}

static void owned_traits_follow_the_numbers_of_their_snapshot(void **state) {
    (void)state;
    World world;
    start_scene(&world, 1, 1);
    assert_true(snapshot_prepare(&world, 1, 0, 0, 0));
    world.entities.generation[0] = 1;
    world.profile[0] = DRIFTER;
    world.health[0] = world.max_health[0] = INFINITY;
    /* It came from a table with speed as trait 3, mass as 100, and a trait 101 that is gone. */
    world.own_traits[0] = 1 << 3;
    world.more_own_traits[0] = (uint64_t)3 << (100 - 64);
    world.own[TRAIT_speed][0] = 7;
    world.own[TRAIT_mass][0] = 9;
    const int32_t fields[1 + 102] = {[1 + 3] = 1 + TRAIT_speed, [1 + 100] = 1 + TRAIT_mass};
    const int32_t profiles[1 + PROFILES] = {[DRIFTER] = DRIFTER};
    Renumberings numbers = {.profiles = {profiles, PROFILES}, .fields = {fields, 102}};
    assert_true(snapshot_finish(&world, &numbers));

    assert_true(TRAIT(&world, 0, speed) == 7 && TRAIT(&world, 0, mass) == 9);
    entity_unset_trait(&world, 0, TRAIT_speed);
    entity_unset_trait(&world, 0, TRAIT_mass);
    assert_int_equal(world.own_traits[0] | world.more_own_traits[0], 0);
    world_free(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rare_flag_comes_and_goes_with_its_trait),
        cmocka_unit_test(owned_traits_follow_the_numbers_of_their_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
