/* Each shortcut in the simulation, against the long way round. */
#include "sim/kit/statuses.h"
#include "sim_scene.h"
#include <string.h>

enum { CROWD = 600, STATUS_TYPES = 12 };

static void define_statuses(World *world) {
    Profile profiles[PROFILES + 1];
    memcpy(profiles, world->definitions.profiles, sizeof profiles);
    Definitions sides = world->definitions;
    world_define(world, PROFILES, STATUS_TYPES, 0);
    memcpy(world->definitions.profiles, profiles, sizeof profiles);
    memcpy(world->definitions.factions, sides.factions, sizeof sides.factions);
    profile_of(world, DRIFTER)[TRAIT_lifetime] = 100;
    const Trait changed[] = {TRAIT_speed,      TRAIT_speed, TRAIT_radius,  TRAIT_regen,
                             TRAIT_max_health, TRAIT_sight, TRAIT_stunned, TRAIT_faction};
    for (int number = 1; number <= STATUS_TYPES; number++) {
        StatusType *type = &world->definitions.statuses[number];
        Trait which = changed[number % 8];
        type->max_stacks = 1 + number % 3;
        if (which == TRAIT_stunned || which == TRAIT_faction)
            type->set[which] = true, type->fixed[which] = 1;
        else
            type->add[which] = number, type->scale[which] = 0.5;
    }
    world_refresh(world);
}

typedef struct Derived {
    double traits[TRAIT_COUNT], max_health;
    float radius, speed;
    uint32_t flags, friends;
} Derived;

static Derived derived_of(const World *world, int32_t slot) {
    Derived derived = {.max_health = world->max_health[slot],
                       .radius = world->radius[slot],
                       .speed = world->speed[slot],
                       .flags = world->flags[slot] & ~IS_UNINDEXED,
                       .friends = world->friends[slot]};
    for (int which = 0; which < TRAIT_COUNT; which++)
        derived.traits[which] = traits_value(world, slot, which);
    return derived;
}

static void a_status_refreshes_all_that_it_should(void **state) {
    (void)state;
    static Derived before[CROWD];
    World world;
    start_scene(&world, CROWD, 1);
    define_statuses(&world);
    for (int i = 0; i < CROWD; i++) {
        int32_t slot = entity_spawn(&world, 1 + below(DRIFTER), 0, 0);
        if (!below(4)) entity_set_trait(&world, slot, below(2) ? TRAIT_speed : TRAIT_lifetime, 9);
    }
    for (int round = 0; round < 30; round++) {
        for (int32_t slot = 0; slot < CROWD; slot++) {
            /* Half of them see few types, and so often lose their last. */
            uint32_t type = 1 + below(slot % 2 ? STATUS_TYPES : 1);
            if (below(3))
                statuses_apply(&world, slot, type, 10, NO_SLOT);
            else
                statuses_remove(&world, slot, type);
            before[slot] = derived_of(&world, slot);
        }
        world_refresh(&world);
        for (int32_t slot = 0; slot < CROWD; slot++) {
            Derived after = derived_of(&world, slot);
            assert_memory_equal(&before[slot], &after, sizeof after);
        }
    }
    world_free(&world);
}

/* A value of its own, even the same one, sends each of an attacker's hits the long way. */
static void fight(World *world, bool owns_a_trait) {
    start_scene(world, CROWD, 2);
    profile_of(world, FIGHTER)[TRAIT_max_health] = 6;
    profile_of(world, FIGHTER)[TRAIT_contact_damage] = 0.7;
    profile_of(world, FIGHTER)[TRAIT_rehit] = 0;
    profile_of(world, DRIFTER)[TRAIT_blocks_shots] = 1;
    world_refresh(world);
    populate(world, ON_A_LATTICE, CROWD);
    for (int32_t slot = 0; slot < CROWD && owns_a_trait; slot++)
        entity_set_trait(world, slot, TRAIT_damage_dealt, 1);
    for (int tick = 0; tick < 20; tick++) run_tick(world);
}

static void plain_hits_land_as_any_others_do(void **state) {
    (void)state;
    World quick, slow;
    fight(&quick, false), fight(&slow, true);
    assert_in_range(quick.entities.count, CROWD / 4, CROWD - 30);
    assert_memory_equal(quick.health, slow.health, CROWD * sizeof *quick.health);
    assert_memory_equal(quick.position, slow.position, CROWD * sizeof *quick.position);
    world_free(&quick), world_free(&slow);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_status_refreshes_all_that_it_should),
        cmocka_unit_test(plain_hits_land_as_any_others_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
