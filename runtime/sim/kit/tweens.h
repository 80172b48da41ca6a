/* Eases a number from one value to another over some ticks. */
#pragma once
#include "sim/world.h"

typedef enum Easing { EASE_LINEAR, EASE_IN, EASE_OUT, EASE_IN_OUT } Easing;

/* Replaces any tween of that field on that entity. Both ends must be finite and in range. */
void tweens_start(World *world, int32_t slot, uint32_t field, double from, double to,
                  double seconds, Easing easing);
