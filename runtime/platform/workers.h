/* Threads behind a parallel-for. */
#pragma once
#include "base/parallel.h"

/* `threads` counts the caller; 0 means one for each core, up to 8. */
void workers_start(Parallel *parallel, int threads);
void workers_stop(Parallel *parallel);
