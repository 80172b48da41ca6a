/* Shots that are fired together. `slot` is the shooter. */
#pragma once
#include "sim/world.h"

typedef enum Pattern { PATTERN_FAN, PATTERN_RING, PATTERN_SPIRAL } Pattern;

typedef struct Volley {
    int32_t profile, count;
    Pattern pattern;
    double angle;
    double spread;            /* radians across a fan, or NaN for the usual step between shots */
    double turn;              /* radians a second that a spiral goes round */
    double offset;            /* how far out each shot starts */
    double damage, knockback; /* NaN leaves the projectile its own */
    uint32_t status;          /* and so does 0 here */
    int32_t ignored;          /* what the shots pass through at first, or NO_SLOT */
    bool through_walls;       /* the shots are ghosts */
    bool starts_anywhere;     /* walls do not shorten `offset` */
} Volley;

/* Returns the last shot, or NO_SLOT if the world filled up first. */
FoundSlot volley_fire(World *world, int32_t slot, const Volley *volley);

/* What volley_fire does for each shot, in order, for a caller with work to do in between. */

/* `index` starts at 0. */
double volley_heading(const World *world, const Volley *volley, int32_t index);
/* Returns NO_SLOT when the world is full. */
FoundSlot volley_spawn(World *world, int32_t slot, const Volley *volley, double heading);
void volley_arm(World *world, int32_t slot, const Volley *volley, int32_t shot);
/* Sets any entity's angle, and its velocity that way. A `speed` of NaN means its own. */
void volley_launch(World *world, int32_t shot, double heading, double speed);
