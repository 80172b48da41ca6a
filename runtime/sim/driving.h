/* What the host does to a world around its steps. */
#pragma once
#include "sim/world.h"

/* Makes it empty, with no definitions and `room` slots. It keeps its workers, its vectors and its
 * stopwatch. It may be zeroed to start with. */
void world_remake(World *world, int32_t room);
/* How many entities it may have at once, which must be within its room. */
void world_set_capacity(World *world, int32_t capacity);
/* Steps share their work out to these, so they must keep running until its last step. */
void world_use_workers(World *world, const Parallel *workers);

/* Seeds all that is random in a game. */
void world_seed(World *world, uint64_t seed);
/* Seeds only the stream behind world_random. */
void world_seed_random(World *world, uint64_t seed);
/* Uniform in [0, 1). */
double world_random(World *world);

/* Moves `tick` on, once the step's events have been handled. */
void world_end_tick(World *world);
void world_forget_events(World *world);

/* The `entities.count` slots in use, ascending. Valid until the next call or step. */
const int32_t *world_active(World *world);
/* Where it keeps that count, for a watcher on another thread. */
const int32_t *world_population(const World *world);
/* The slot if this id names a living entity, or else NO_SLOT. */
FoundSlot world_living_slot(const World *world, int32_t slot, uint32_t generation);

/* With a stopwatch, and not NULL, each step times its systems. Their totals start again from 0. */
void world_time_systems(World *world, double (*stopwatch)(void));
/* The seconds that a system has taken since this last asked. */
double world_take_seconds(World *world, System system);
