/* What Lua cannot watch for itself: its memory, the C stack, and a call that never comes back. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

struct lua_State;
void guard_start(struct lua_State *lua);
void guard_stop(void);

/* Lua sets `task` while a script runs, to any number but 0, and changes `pulse` as it makes
 * progress. If the pulse stops during a task, the process ends with the journal saved. */
typedef struct Vitals {
    uint32_t task, pulse;
    bool is_over_memory; /* for compiled code, where no hook fires */
} Vitals;
extern Vitals guard_vitals;

/* Gives a task's number the words for that last message. */
void guard_name_task(uint32_t task, const char *description);
/* Whether scripts have recursed through C functions until the C stack is in danger. */
bool guard_stack_is_deep(void);
/* Once Lua passes its memory limit, the next line of a game's script calls the function that is in
 * the registry as "on_memory_limit". After that and a collection, this sets the next limit. It
 * touches the Lua state, so compiled code must not call it. */
void guard_renew_memory_limit(void);
