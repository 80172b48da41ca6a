/* The parts of an entity's motion that kernels/move.c does not do in vectors. */
#pragma once
#include "sim/navigation/walls.h"
#include "sim/systems.h"

typedef struct Move {
    int32_t slot;
    Vec2 way;
} Move;

/* Moves each by its way and its knockback, as far as the walls allow. */
void motion_with_care(const World *world, const Move *moves, int32_t count, Impacts *impacts);
