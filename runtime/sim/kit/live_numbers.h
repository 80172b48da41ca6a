/* The fields of LIVE_NUMBERS, by number. A value must be within its field's range. */
#pragma once
#include "sim/world.h"

double entity_live(const World *world, int32_t slot, LiveNumber which);
void entity_set_live(World *world, int32_t slot, LiveNumber which, double value);
