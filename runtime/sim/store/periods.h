/* Times that repeat. A period ends at a moment, which is a tick with a fraction, and takes effect
 * on the first whole tick from then on. The next one starts from that moment, so no time is lost.
 */
#pragma once
#include "sim/store/fields.h"
#include <math.h>
#include <stdbool.h>

/* A period of these seconds, in ticks: at least one. */
static inline double period_of(double seconds) {
    return seconds * TICK_RATE > 1 ? seconds * TICK_RATE : 1;
}

/* The end of a period that follows the one which ended at `last`. Unless that took effect on the
 * tick `now`, it starts now, so idle time is never banked. */
static inline double period_end(double now, double last, double ticks) {
    double end = (last > now - 1 && last <= now ? last : now) + ticks;
    double whole = end < 0x1p52 ? (double)(int64_t)(end + 0.5) : end;
    return fabs(end - whole) <= TICK_TOLERANCE ? whole : end;
}

/* Stores a moment as the tick on which it takes effect, and a lag: how long before that it is. */
static inline void period_store(uint32_t now, double end, uint32_t *tick, double *lag) {
    double ahead = end - now < INT32_MAX ? end - now : INT32_MAX;
    uint32_t whole = (uint32_t)ahead + ((uint32_t)ahead < ahead);
    *tick = now + whole;
    *lag = whole - ahead;
}

static inline bool is_lag(double lag) { return lag >= 0 && lag < 1; }
