#include "platform/workers.h"
#include "base/geometry.h"
#include "platform/clock.h"
#include <SDL.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { MAX_WORKERS = 16, DEFAULT_THREAD_LIMIT = 8, SPINS_PER_CHECK = 256 };
/* A step hands out work several times in a row, and waking a sleeper costs more than one round. */
static const double SPIN_SECONDS = 0.0006;

/* Each worker starts on its own share, so that round after round it works on the same memory. */
typedef struct Share {
    _Alignas(64) _Atomic uint64_t range; /* the first index, and the end in the high half */
    struct Workers *workers;
    pthread_t thread;
} Share;

typedef struct Workers {
    Share shares[MAX_WORKERS];
    int count;
    Task *task;
    void *context;
    _Alignas(64) atomic_int unfinished;
    _Alignas(64) atomic_uint round;
    atomic_int sleepers;
    atomic_bool stopping;
    pthread_mutex_t lock;
    pthread_cond_t wake;
} Workers;

/* An owner takes from the front and a thief from the back. Returns -1 when the share is empty. */
static int claim(Share *share, bool is_owner) {
    uint64_t range = atomic_load(&share->range);
    while ((uint32_t)range < range >> 32) {
        uint64_t rest = is_owner ? range + 1 : range - ((uint64_t)1 << 32);
        if (atomic_compare_exchange_weak(&share->range, &range, rest))
            return (int)(is_owner ? (uint32_t)range : rest >> 32);
    }
    return -1;
}

static void work(Workers *workers, int worker) {
    int finished = 0;
    for (int offset = 0; offset < workers->count; offset++) {
        Share *share = &workers->shares[(worker + offset) % workers->count];
        for (int index; (index = claim(share, offset == 0)) >= 0; finished++)
            workers->task(workers->context, index);
    }
    if (finished) atomic_fetch_sub(&workers->unfinished, finished);
}

static void await_round(Workers *workers, unsigned seen) {
    for (double until = clock_seconds() + SPIN_SECONDS; clock_seconds() < until;)
        for (int spin = 0; spin < SPINS_PER_CHECK; spin++)
            if (atomic_load(&workers->round) != seen) return;
    pthread_mutex_lock(&workers->lock);
    atomic_fetch_add(&workers->sleepers, 1);
    while (atomic_load(&workers->round) == seen) pthread_cond_wait(&workers->wake, &workers->lock);
    atomic_fetch_sub(&workers->sleepers, 1);
    pthread_mutex_unlock(&workers->lock);
}

static void *worker_main(void *argument) {
    Share *share = argument;
    Workers *workers = share->workers;
    for (unsigned seen = 0;;) {
        await_round(workers, seen);
        seen = atomic_load(&workers->round);
        if (atomic_load(&workers->stopping)) return NULL;
        work(workers, (int)(share - workers->shares));
    }
}

static void start_round(Workers *workers) {
    atomic_fetch_add(&workers->round, 1);
    if (!atomic_load(&workers->sleepers)) return;
    pthread_mutex_lock(&workers->lock);
    pthread_cond_broadcast(&workers->wake);
    pthread_mutex_unlock(&workers->lock);
}

static void run(void *pool, Task *task, void *context, int count) {
    Workers *workers = pool;
    workers->task = task;
    workers->context = context;
    atomic_store(&workers->unfinished, count);
    for (uint64_t worker = 0, total = workers->count; worker < total; worker++)
        atomic_store(&workers->shares[worker].range,
                     count * worker / total | count * (worker + 1) / total << 32);
    start_round(workers);
    work(workers, 0);
    for (unsigned spin = 1; atomic_load(&workers->unfinished); spin++)
        if (spin % (SPINS_PER_CHECK * SPINS_PER_CHECK) == 0) sched_yield();
}

void workers_start(Parallel *parallel, int threads) {
    *parallel = (Parallel){0};
    if (threads == 0) threads = lesser_int(SDL_GetCPUCount(), DEFAULT_THREAD_LIMIT);
    Workers *workers = threads > 1 ? aligned_alloc(_Alignof(Workers), sizeof *workers) : NULL;
    if (!workers) return;
    *workers = (Workers){.count = 1};
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->wake, NULL);
    for (; workers->count < lesser_int(threads, MAX_WORKERS); workers->count++) {
        Share *share = &workers->shares[workers->count];
        share->workers = workers;
        if (pthread_create(&share->thread, NULL, worker_main, share) != 0) break;
    }
    *parallel = (Parallel){run, workers, workers->count};
}

void workers_stop(Parallel *parallel) {
    Workers *workers = parallel->pool;
    *parallel = (Parallel){0};
    if (!workers) return;
    atomic_store(&workers->stopping, true);
    start_round(workers);
    for (int worker = 1; worker < workers->count; worker++)
        pthread_join(workers->shares[worker].thread, NULL);
    free(workers);
}
