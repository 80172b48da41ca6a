#include "base/parallel.h"

void parallel_for(const Parallel *parallel, Task *task, void *context, int count) {
    if (parallel->run && count > 1) {
        parallel->run(parallel->pool, task, context, count);
        return;
    }
    for (int index = 0; index < count; index++) task(context, index);
}
