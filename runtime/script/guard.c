#include "script/guard.h"
#include "base/memory.h"
#include "platform/journal.h"
#include "platform/terminal.h"
#include <lua.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CALL_SECONDS = 3, STUCK_SECONDS = 6, MEGABYTES = 1024, DEEPEST_STACK = 2 << 20 };
#define SECONDS_BETWEEN_CHECKS 0.1
#define SECONDS_PER_ENTITY 20e-6

static const int64_t MEMORY_CEILING = (int64_t)6 << 30;

/* From third_party/luajit/c-stack.patch. */
extern uintptr_t luaJIT_stack_floor;

Vitals guard_vitals;

typedef struct Task {
    char *description;
    double seconds;
} Task;

typedef struct Call {
    uint32_t task, call, place;
    int32_t population;
} Call;

static struct {
    lua_State *lua;
    lua_Alloc allocate;
    void *allocator;
    Limits limits;
    int64_t allocated, limit;
    LIST_OF(Task) tasks;
    Call overdue;
    pthread_t watchdog;
    clockid_t processor_time; /* of the thread that runs Lua */
    bool is_stopping;
} guard;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t stop = PTHREAD_COND_INITIALIZER;

static double shortened(const char *variable, double usual) {
    const char *text = getenv(variable);
    double wanted = text ? strtod(text, NULL) : 0;
    return wanted > 0 && wanted < usual ? wanted : usual;
}

Limits guard_limits(void) {
    return (Limits){
        .call_seconds = shortened("THRONG_LIMIT_CALL_SECONDS", CALL_SECONDS),
        .most_seconds = shortened("THRONG_LIMIT_CALL_SECONDS", INFINITY),
        .stuck_seconds = shortened("THRONG_LIMIT_STUCK_SECONDS", STUCK_SECONDS),
        .megabytes = shortened("THRONG_LIMIT_MEGABYTES", MEGABYTES),
    };
}

/* Compiled Lua and the step write these with plain stores. */
__attribute__((no_sanitize("thread"))) static Call running_call(void) {
    const volatile Vitals *vitals = &guard_vitals;
    const volatile int32_t *population = vitals->task ? vitals->population : NULL;
    return (Call){vitals->task, vitals->call, vitals->place, population ? *population : 0};
}

static bool is_same_call(Call a, Call b) {
    return a.task && a.task == b.task && a.call == b.call && a.place == b.place;
}

static void end_process(const char *reason) {
    uint32_t task = running_call().task;
    const char *name = task ? guard.tasks.items[task].description : "throng: a script";
    terminal_complain_line(
        (const char *[]){name, reason, ", and cannot be stopped in place", NULL});
    const Journal *journal = guard_vitals.journal;
    const char *path = journal ? journal->path : NULL;
    const char *problem = path ? journal_save(journal) : NULL;
    if (problem)
        terminal_complain_line(
            (const char *[]){"throng: cannot write ", path, ": ", problem, NULL});
    else if (path)
        terminal_complain_line((const char *[]){"throng: the replay is in ", path, NULL});
    _Exit(1);
}

bool guard_is_overdue(void) {
    pthread_mutex_lock(&lock);
    bool is_overdue = is_same_call(guard.overdue, running_call());
    pthread_mutex_unlock(&lock);
    return is_overdue;
}

static void on_instruction(lua_State *lua, lua_Debug *running) {
    pthread_mutex_lock(&lock);
    bool has_cause = guard_vitals.is_over_memory || is_same_call(guard.overdue, running_call());
    guard_vitals.is_interrupted = has_cause;
    if (!has_cause) lua_sethook(lua, NULL, 0, 0);
    pthread_mutex_unlock(&lock);
    if (!has_cause || !lua_getinfo(lua, "S", running) || running->source[0] != '@') return;
    lua_getfield(lua, LUA_REGISTRYINDEX, "on_interrupt");
    lua_call(lua, 0, 0);
}

/* Call it with the lock held. LuaJIT allows this one call from another thread. */
static void interrupt(void) {
    guard_vitals.is_interrupted = true;
    lua_sethook(guard.lua, on_instruction, LUA_MASKCOUNT, 1);
}

/* The processor's time, so that a suspended or starved process is not taken for stuck. */
static double seconds_used(void) {
    struct timespec used;
    clock_gettime(guard.processor_time, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

static void wait_for_next_check(void) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    double seconds = fmin(SECONDS_BETWEEN_CHECKS, guard.limits.call_seconds / 4);
    long nanoseconds = until.tv_nsec + (long)(seconds * 1e9);
    until = (struct timespec){until.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    pthread_cond_timedwait(&stop, &lock, &until);
}

static void end_stuck_process(void) {
    char reason[64];
    snprintf(reason, sizeof reason, " has been inside one call for %g seconds",
             guard.limits.stuck_seconds);
    end_process(reason);
}

static void *watch(void *unused) {
    pthread_mutex_lock(&lock);
    double started = 0, last_in_time = 0;
    for (Call seen = {0}; !guard.is_stopping; wait_for_next_check()) {
        Call call = running_call();
        double now = seconds_used();
        if (!is_same_call(call, seen)) started = now;
        seen = call;
        if (!call.task || now - started < guard.tasks.items[call.task].seconds +
                                              call.population * SECONDS_PER_ENTITY) {
            last_in_time = now;
            continue;
        }
        if (now - last_in_time >= guard.limits.stuck_seconds) end_stuck_process();
        guard.overdue = call;
        interrupt();
    }
    pthread_mutex_unlock(&lock);
    return unused;
}

/* LuaJIT can crash when an allocation fails, so this one succeeds and a hook raises the error. */
static void *allocate(void *allocator, void *block, size_t old_size, size_t size) {
    guard.allocated += (int64_t)size - (int64_t)old_size;
    if (guard.allocated > guard.limit) {
        pthread_mutex_lock(&lock);
        if (guard.allocated > MEMORY_CEILING) end_process(" has taken 6 GB of memory");
        guard.limit = MEMORY_CEILING;
        guard_vitals.is_over_memory = true;
        interrupt();
        pthread_mutex_unlock(&lock);
    }
    return guard.allocate(allocator, block, old_size, size);
}

void guard_renew_memory_limit(void) {
    guard_vitals.is_over_memory = false;
    int64_t limit = guard.allocated + (int64_t)(guard.limits.megabytes * (1 << 20));
    guard.limit = limit < MEMORY_CEILING ? limit : MEMORY_CEILING;
}

void guard_name_task(uint32_t task, const char *description, double seconds) {
    pthread_mutex_lock(&lock);
    while ((uint32_t)guard.tasks.count <= task) LIST_PUSH(guard.tasks, (Task){0});
    free(guard.tasks.items[task].description);
    guard.tasks.items[task] = (Task){strdup(description), seconds};
    pthread_mutex_unlock(&lock);
}

void guard_start(lua_State *lua) {
    guard.lua = lua;
    guard.limits = guard_limits();
    luaJIT_stack_floor = (uintptr_t)__builtin_frame_address(0) - DEEPEST_STACK;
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
    for (int32_t i = 0; i < guard.tasks.count; i++) free(guard.tasks.items[i].description);
    memory_free(guard.tasks.items);
}
