/* Attacks that land at once. `slot` is the attacker. Those with a shape strike what is tangible
 * within it and not behind a wall, in order of slot, and return how many that was. */
#pragma once
#include "sim/store/factions.h"

typedef struct Blow {
    double damage;
    double knockback; /* away from where the blow starts */
    uint32_t status;  /* or 0 */
    Relation targets; /* whom a shape strikes */
    bool friendly_fire, through_walls;
} Blow;

/* The caller has seen to it that no wall is in the way. */
void blow_strike(World *world, int32_t slot, const Blow *blow, int32_t victim);
/* One that is centred beyond a wall strikes nobody. */
int32_t blow_blast(World *world, int32_t slot, const Blow *blow, float x, float y, float radius);
/* A sweep that points along `angle` and is `arc` radians wide. */
int32_t blow_slash(World *world, int32_t slot, const Blow *blow, double angle, float range,
                   double arc);
/* A line that the first wall stops, which is struck last if it can be hurt.
 * `end` gets the x and y at which it ended. */
int32_t blow_beam(World *world, int32_t slot, const Blow *blow, double angle, double range,
                  double width, double end[2]);
