// Spreading independent jobs over the cores.
#pragma once

#include "util/arena.h"

enum { MAX_WORKERS = 8 };

// `worker` is below MAX_WORKERS, and is 0 on the calling thread. No two running jobs share one.
typedef void (*ParallelJob)(void *context, size_t index, size_t worker);

// Runs the job for each index below `count`, in no fixed order.
void parallel_for(size_t count, ParallelJob job, void *context);
