#include "script/guard.h"
#include "base/memory.h"
#include "platform/journal.h"
#include <lua.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { STUCK_SECONDS = 6, CHECKS_A_SECOND = 4, DEEPEST_STACK = 2 << 20, HUGE_BLOCK = 64 << 20 };

static const int64_t MEMORY_ALLOWANCE = (int64_t)1 << 30, MEMORY_CEILING = (int64_t)6 << 30;

Vitals guard_vitals;

static struct {
    lua_State *lua;
    lua_Alloc allocate;
    void *allocator;
    int64_t allocated, limit;
    uintptr_t stack_top;
    LIST_OF(char *) tasks;
    pthread_t watchdog;
    clockid_t processor_time; /* of the thread that runs Lua */
    bool is_stopping;
} guard;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t stop = PTHREAD_COND_INITIALIZER;

/* Compiled Lua writes these with plain stores. */
__attribute__((no_sanitize("thread"))) static Vitals read_vitals(void) {
    const volatile Vitals *vitals = &guard_vitals;
    return (Vitals){.task = vitals->task, .pulse = vitals->pulse};
}

static void end_process(const char *reason) {
    uint32_t task = read_vitals().task;
    const char *name = task < (uint32_t)guard.tasks.count ? guard.tasks.items[task] : NULL;
    fprintf(stderr, "%s %s, and cannot be stopped in place\n", name ? name : "throng: a script",
            reason);
    const char *problem = journal_path() ? journal_save() : NULL;
    if (problem)
        fprintf(stderr, "throng: cannot write %s: %s\n", journal_path(), problem);
    else if (journal_path())
        fprintf(stderr, "throng: the replay is in %s\n", journal_path());
    _Exit(1);
}

static double seconds_used(void) {
    struct timespec used;
    clock_gettime(guard.processor_time, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

/* Counts the processor's time, so that a suspended or starved process is not taken for stuck. */
static void *watch(void *unused) {
    pthread_mutex_lock(&lock);
    double last_progress = 0;
    for (uint32_t pulse = 0; !guard.is_stopping;) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        long nanoseconds = until.tv_nsec + 1000000000 / CHECKS_A_SECOND;
        until =
            (struct timespec){until.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
        pthread_cond_timedwait(&stop, &lock, &until);
        Vitals vitals = read_vitals();
        if (!vitals.task || vitals.pulse != pulse) last_progress = seconds_used();
        pulse = vitals.pulse;
        if (seconds_used() - last_progress >= STUCK_SECONDS)
            end_process("has been inside one call for 6 seconds");
    }
    pthread_mutex_unlock(&lock);
    return unused;
}

static void on_instruction(lua_State *lua, lua_Debug *running) {
    /* The runtime's own code is left to finish what it is doing. */
    if (!lua_getinfo(lua, "S", running) || running->source[0] != '@') return;
    lua_sethook(lua, NULL, 0, 0);
    lua_getfield(lua, LUA_REGISTRYINDEX, "on_memory_limit");
    lua_call(lua, 0, 0);
}

/* LuaJIT can crash when an allocation fails, so this one succeeds and a hook raises the error. */
static void *allocate(void *allocator, void *block, size_t old_size, size_t size) {
    guard.allocated += (int64_t)size - (int64_t)old_size;
    /* Filling a few of these can take seconds, and the limit on memory will stop it in place. */
    if (size > HUGE_BLOCK) guard_vitals.pulse++;
    if (guard.allocated > guard.limit) {
        if (guard.allocated > MEMORY_CEILING) end_process("has taken 6 GB of memory");
        guard.limit = MEMORY_CEILING;
        guard_vitals.is_over_memory = true;
        lua_sethook(guard.lua, on_instruction, LUA_MASKCOUNT, 1);
    }
    return guard.allocate(allocator, block, old_size, size);
}

void guard_renew_memory_limit(void) {
    lua_sethook(guard.lua, NULL, 0, 0);
    guard_vitals.is_over_memory = false;
    int64_t limit = guard.allocated + MEMORY_ALLOWANCE;
    guard.limit = limit < MEMORY_CEILING ? limit : MEMORY_CEILING;
}

bool guard_stack_is_deep(void) {
    return guard.stack_top - (uintptr_t)__builtin_frame_address(0) > DEEPEST_STACK;
}

void guard_name_task(uint32_t task, const char *description) {
    pthread_mutex_lock(&lock);
    while ((uint32_t)guard.tasks.count <= task) LIST_PUSH(guard.tasks, NULL);
    free(guard.tasks.items[task]);
    guard.tasks.items[task] = strdup(description);
    pthread_mutex_unlock(&lock);
}

void guard_start(lua_State *lua) {
    guard.lua = lua;
    guard.stack_top = (uintptr_t)__builtin_frame_address(0);
    guard.allocate = lua_getallocf(lua, &guard.allocator);
    lua_setallocf(lua, allocate, guard.allocator);
    guard_renew_memory_limit();
    pthread_getcpuclockid(pthread_self(), &guard.processor_time);
    pthread_mutex_lock(&lock);
    guard.is_stopping = pthread_create(&guard.watchdog, NULL, watch, NULL) != 0;
    pthread_mutex_unlock(&lock);
}

void guard_stop(void) {
    pthread_mutex_lock(&lock);
    bool was_watching = !guard.is_stopping;
    guard.is_stopping = true;
    pthread_cond_signal(&stop);
    pthread_mutex_unlock(&lock);
    if (was_watching) pthread_join(guard.watchdog, NULL);
    lua_setallocf(guard.lua, guard.allocate, guard.allocator);
    for (int32_t i = 0; i < guard.tasks.count; i++) free(guard.tasks.items[i]);
    memory_free(guard.tasks.items);
}
