#pragma once

typedef void Task(void *context, int index);

/* A parallel-for. A zeroed one runs tasks in order on the calling thread. */
typedef struct Parallel {
    void (*run)(void *pool, Task *task, void *context, int count);
    void *pool;
    int threads;
} Parallel;

/* Calls `task` for each index below `count`, and returns when all have finished. */
void parallel_for(const Parallel *parallel, Task *task, void *context, int count);
