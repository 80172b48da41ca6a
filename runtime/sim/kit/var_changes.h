/* What statuses do to a script's var, whose value the world does not hold. */
#pragma once
#include "sim/world.h"

typedef struct VarChange {
    uint32_t status;
    double add, scale; /* for each stack */
} VarChange;

/* The value under the entity's statuses: all that they add, then all that they scale by.
 * `changes` ends with one whose status is 0. */
double var_changes_apply(const World *world, int32_t slot, const VarChange *changes, double value);
