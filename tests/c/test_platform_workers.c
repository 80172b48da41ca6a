#include "platform/clock.h"
#include "platform/workers.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>

#include <cmocka.h>

enum { THREADS = 3, MOST_TASKS = 100, PATIENCE_SECONDS = 60 };

typedef struct Meeting {
    atomic_int arrived, saw_everyone;
    double deadline;
} Meeting;

/* A thread that is inside this task cannot start another, so each arrival is a new thread. */
static void wait_for_everyone(void *context, int index) {
    (void)index;
    Meeting *meeting = context;
    meeting->arrived++;
    while (meeting->arrived < THREADS && clock_seconds() < meeting->deadline) clock_sleep(0.001);
    if (meeting->arrived == THREADS) meeting->saw_everyone++;
}

static void every_thread_works_at_once(void **state) {
    (void)state;
    Parallel parallel;
    workers_start(&parallel, THREADS);
    Meeting meeting = {.deadline = clock_seconds() + PATIENCE_SECONDS};
    parallel_for(&parallel, wait_for_everyone, &meeting, THREADS);
    workers_stop(&parallel);
    assert_int_equal(meeting.saw_everyone, THREADS);
}

static void count_call(void *calls, int index) { ((int *)calls)[index]++; }

static void each_task_runs_once(void **state) {
    (void)state;
    Parallel parallel;
    workers_start(&parallel, THREADS);
    for (int count = 0; count <= MOST_TASKS; count++) {
        int calls[MOST_TASKS] = {0};
        parallel_for(&parallel, count_call, calls, count);
        for (int index = 0; index < MOST_TASKS; index++)
            assert_int_equal(calls[index], index < count);
    }
    workers_stop(&parallel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_thread_works_at_once),
        cmocka_unit_test(each_task_runs_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
