#include "sim/driving.h"
#include "base/random.h"
#include "sim/store/slots.h"
#include <string.h>

void world_remake(World *world, int32_t room) {
    World before = *world;
    world_free(world);
    world_init(world, room);
    world->parallel = before.parallel;
    world->stopwatch = before.stopwatch;
    if (before.kernels) world->kernels = before.kernels;
}

void world_set_capacity(World *world, int32_t capacity) { world->entities.capacity = capacity; }

void world_use_workers(World *world, const Parallel *workers) { world->parallel = *workers; }

void world_seed(World *world, uint64_t seed) {
    world->seed = seed;
    world_seed_random(world, seed);
}

void world_seed_random(World *world, uint64_t seed) { world->random = random_mix(seed); }

double world_random(World *world) { return random_next(&world->random); }

void world_end_tick(World *world) { world->tick++; }

void world_forget_events(World *world) { world->events.count = 0; }

const int32_t *world_active(World *world) { return pool_active(&world->entities); }

const int32_t *world_population(const World *world) { return &world->entities.count; }

FoundSlot world_living_slot(const World *world, int32_t slot, uint32_t generation) {
    return living_slot_of(world, (EntityId){slot, generation});
}

void world_time_systems(World *world, double (*stopwatch)(void)) {
    world->stopwatch = stopwatch;
    memset(world->seconds_in, 0, sizeof world->seconds_in);
}

double world_take_seconds(World *world, System system) {
    double seconds = world->seconds_in[system];
    world->seconds_in[system] = 0;
    return seconds;
}
