/* What Lua cannot watch for itself: its time, its memory and the C stack.
 *
 * When a call runs too long or Lua passes its memory limit, Lua is interrupted: the next
 * instruction of a game's script calls the function that is in the registry as "on_interrupt". The
 * runtime's own Lua is left to finish what it is doing. If no script's instruction comes, the
 * process ends with the journal saved. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

struct lua_State;
void guard_start(struct lua_State *lua);
void guard_stop(void);

typedef struct Limits {
    double call_seconds;  /* for a task that asks for no other time */
    double most_seconds;  /* for one that does: infinite unless it is shortened */
    double stuck_seconds; /* how long an overdue call may go uninterrupted */
    double megabytes;     /* what Lua may allocate before it is interrupted */
} Limits;
/* The usual limits, less what the environment takes off. It can never raise one. */
Limits guard_limits(void);

typedef struct Vitals {
    /* Lua sets `task` while a script runs, to any number but 0. A change to any of these three
     * starts a new call, with its time in full. */
    uint32_t task, call, place;
    /* Each living entity adds to a call's time, since work on a million is honest. */
    const int32_t *population;
    const struct Journal *journal; /* what to save if the process has to end */
    bool is_interrupted, is_over_memory;
} Vitals;
extern Vitals guard_vitals;

/* Gives a task's number its seconds of processor time, and the words for that last message. */
void guard_name_task(uint32_t task, const char *description, double seconds);
/* Whether the running call has used up its time. */
bool guard_is_overdue(void);
/* Sets the next limit on memory. Call it after a collection. */
void guard_renew_memory_limit(void);
