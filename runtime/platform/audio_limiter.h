/* Turns a loud mix down before its peaks come, and slowly back up. */
#pragma once

enum { LIMITER_DELAY = 64 };

typedef struct Stereo {
    float left, right;
} Stereo;

typedef struct Limiter {
    Stereo delayed[LIMITER_DELAY];
    int oldest, rate, frames_to_hold;
    float gain, target, fall_per_frame;
} Limiter;

Limiter limiter_make(int rate);
/* Returns the frame from LIMITER_DELAY calls ago, no louder than 0.9. A mix that stays under that
 * is not changed. */
Stereo limiter_pass(Limiter *limiter, Stereo frame);
