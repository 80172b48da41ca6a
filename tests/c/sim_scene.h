/* Random worlds for the simulation's tests. */
#pragma once
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "base/random.h"
#include "sim/store/entity.h"
#include "sim/store/slots.h"
#include <cmocka.h>

enum { FIGHTER = 1, SHOT, DRIFTER, WALL, PROFILES = WALL };
enum { SIDES = 4 };

typedef enum Layout { SCATTERED, MIXED_SIZES, CLUSTERED, ON_A_LATTICE, PILED, LAYOUTS } Layout;

static uint64_t scene_stream;

static inline float between(float low, float high) {
    return low + (high - low) * (float)random_next(&scene_stream);
}

static inline int below(int count) { return (int)(random_next(&scene_stream) * count); }

static inline double *profile_of(World *world, int profile) {
    return world->definitions.profiles[profile].value;
}

/* Side 1 fights 2 and 3, 2 fights 1, 3 fights nobody, and 4 is a friend of 1. */
static inline void start_scene(World *world, int32_t capacity, uint64_t seed) {
    scene_stream = seed;
    world_init(world, capacity);
    world_define(world, PROFILES, 0, 0);
    const Faction sides[SIDES] = {{1, 2 | 4}, {2, 1}, {4, 0}, {8 | 1, 2}};
    for (int side = 0; side < SIDES; side++) world->definitions.factions[side + 1] = sides[side];
    profile_of(world, FIGHTER)[TRAIT_chase] = 1;
    profile_of(world, FIGHTER)[TRAIT_separation] = 0.25;
    profile_of(world, FIGHTER)[TRAIT_max_health] = 1e6;
    profile_of(world, SHOT)[TRAIT_pierce] = INFINITY;
    profile_of(world, SHOT)[TRAIT_contact_damage] = 1;
    profile_of(world, SHOT)[TRAIT_rehit] = 0;
    profile_of(world, WALL)[TRAIT_solid] = 1;
    world_refresh(world);
}

static inline Vec2 place_in(Layout layout) {
    switch (layout) {
    case CLUSTERED:
        return (Vec2){(float)below(3) * 1e5f + between(0, 300),
                      (float)below(2) * -1e5f + between(0, 300)};
    case ON_A_LATTICE: return (Vec2){(float)below(65) * 8, (float)below(65) * 8};
    case PILED: return below(4) ? (Vec2){64, 64} : (Vec2){between(0, 128), between(0, 128)};
    default: return (Vec2){between(-600, 600), between(-600, 600)};
    }
}

static inline int32_t spawn_random(World *world, Layout layout, int profile) {
    Vec2 at = place_in(layout);
    int32_t slot = entity_spawn(world, profile, at.x, at.y);
    if (slot == NO_SLOT) return slot;
    entity_set_trait(world, slot, TRAIT_faction, below(SIDES + 1));
    if (layout == MIXED_SIZES)
        entity_set_trait(world, slot, TRAIT_radius, below(30) ? between(1, 20) : between(20, 500));
    float fastest = below(10) ? 300 : 30000;
    world->velocity[slot] = (Vec2){between(-fastest, fastest), between(-fastest, fastest)};
    return slot;
}

static inline void populate(World *world, Layout layout, int count) {
    for (int i = 0; i < count; i++) spawn_random(world, layout, 1 + below(DRIFTER));
}

static inline void run_tick(World *world) {
    world_step(world);
    world->tick++;
    world_sweep(world);
}

static inline double distance_between(Vec2 a, Vec2 b) {
    return hypot((double)a.x - b.x, (double)a.y - b.y);
}

static inline double distance_to_segment(Vec2 point, Vec2 from, Vec2 way) {
    double x = (double)point.x - from.x, y = (double)point.y - from.y;
    double squared = (double)way.x * way.x + (double)way.y * way.y;
    double along = squared > 0 ? fmin(fmax((x * way.x + y * way.y) / squared, 0), 1) : 0;
    return hypot(x - along * way.x, y - along * way.y);
}
