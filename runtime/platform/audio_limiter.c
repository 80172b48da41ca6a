#include "platform/audio_limiter.h"
#include "base/geometry.h"

#define CEILING 0.9f
/* Longer than a wave of the lowest note, so that the gain does not bend each one. */
#define HOLD_SECONDS 0.05f
#define RECOVERY_PER_SECOND 4.0f

Limiter limiter_make(int rate) { return (Limiter){.rate = rate, .gain = 1, .target = 1}; }

/* A file of floats may hold anything. */
static float finite_or_silent(float sample) { return isfinite(sample) ? sample : 0; }

static void move_gain(Limiter *limiter, float allowed) {
    /* Aimed past 1, so that it gets there. */
    float rise = (1.01f - limiter->target) * RECOVERY_PER_SECOND / limiter->rate;
    if (allowed < limiter->target + LIMITER_DELAY * rise)
        limiter->frames_to_hold = HOLD_SECONDS * limiter->rate;
    if (limiter->frames_to_hold > 0)
        limiter->frames_to_hold--;
    else
        limiter->target += rise;
    limiter->target = lesser(limiter->target, allowed);
    float excess = limiter->gain - limiter->target;
    limiter->fall_per_frame =
        excess > 0 ? greater(limiter->fall_per_frame, excess / LIMITER_DELAY) : 0;
    limiter->gain = greater(limiter->gain - limiter->fall_per_frame, limiter->target);
}

Stereo limiter_pass(Limiter *limiter, Stereo frame) {
    frame = (Stereo){finite_or_silent(frame.left), finite_or_silent(frame.right)};
    float peak = greater(fabsf(frame.left), fabsf(frame.right));
    move_gain(limiter, CEILING / greater(peak, CEILING));
    Stereo due = limiter->delayed[limiter->oldest];
    limiter->delayed[limiter->oldest] = frame;
    limiter->oldest = (limiter->oldest + 1) % LIMITER_DELAY;
    return (Stereo){due.left * limiter->gain, due.right * limiter->gain};
}
