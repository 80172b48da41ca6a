/* The parts of world_step, in the order that they run. Until motion_step, the quadtree and
 * `position` show the start of the tick. */
#pragma once
#include "sim/store/factions.h"

/* A moving entity that met a wall. */
typedef struct Impact {
    int32_t slot, wall;
    Vec2 normal;
} Impact;

typedef struct Impacts {
    Impact *items;
    int32_t count, capacity;
    Slots moved_walls;
} Impacts;

/* Separation, flocking and each entity's nearest enemy. */
void neighbours_step(World *world);
void weapons_step(World *world);
/* Leaves the next velocity of each entity that BLENDS in `steering`. */
void steering_step(World *world);
/* Moves everything from `previous` to `position`, and lists `impacts`. */
void motion_step(World *world);
void facing_step(World *world);
void attachments_step(World *world);
void pickups_step(World *world);
void contacts_step(World *world);
void impacts_step(World *world);
void tweens_step(World *world);
void ageing_step(World *world);

struct Contacts *contacts_create(Arena *arena);
void contacts_free(struct Contacts *contacts);
