// Whether a launch runs on a GPU, and if not, why. Unknown figures are taken at their least, so a failure is
// certain whatever they turn out to be.
#pragma once

#include "gpu/gpu.h"
#include "gpu/occupancy.h"
#include "launch/launch.h"

// One launch of one kernel on one GPU, whose architecture is known.
typedef struct {
    const Gpu *gpu;
    Needs needs;
    LaunchConfig config;
} Attempt;

// Each is checked by itself, and has at most one problem.
typedef enum {
    LIMIT_THREADS,
    LIMIT_GRID,
    LIMIT_SHARED_MEMORY,
    LIMIT_STACK,
    LIMIT_PARAMETERS,
    LIMIT_CLUSTER,
    LIMIT_COOPERATIVE,
    LIMIT_KIND_COUNT,
} LimitKind;

typedef enum {
    CAUSE_NONE,
    CAUSE_BLOCK_ZERO,
    CAUSE_BLOCK_THREADS,
    CAUSE_BLOCK_AXIS,
    CAUSE_REQUIRED_BLOCK,
    CAUSE_LAUNCH_BOUNDS,
    CAUSE_THREAD_REGISTERS,
    CAUSE_BLOCK_REGISTERS,
    CAUSE_GRID_ZERO,
    CAUSE_GRID_AXIS,
    CAUSE_SMEM,
    CAUSE_OPT_IN_TOO_LOW,
    CAUSE_OPT_IN_TOO_HIGH,
    CAUSE_THREAD_STACK,
    CAUSE_DEVICE_STACK,
    CAUSE_PARAMETERS,
    CAUSE_NO_CLUSTERS,
    CAUSE_CLUSTER_MISSING,
    CAUSE_CLUSTER_DIFFERS,
    CAUSE_CLUSTER_ZERO,
    CAUSE_CLUSTER_SIZE,
    CAUSE_CLUSTER_GRID,
    CAUSE_NO_COOPERATION,
    CAUSE_COOPERATIVE_GRID,
    // The doubts come last. With one, the launch may fail or may run.
    DOUBT_STACK_FILLS_MEMORY,
    DOUBT_MEMORY_UNKNOWN,
    DOUBT_CLUSTER_SIZE,
    DOUBT_SMS_UNKNOWN,
    DOUBT_CLUSTER_LAYOUT,
    DOUBT_VARIANT,
    CAUSE_COUNT,
} Cause;

bool cause_is_failure(Cause cause);
// Whether it is a doubt because the target does not tell one of its own figures.
bool cause_lacks_figure(Cause cause);
// The figures that a problem with this kind of limit is laid to.
FigureGroup figure_group_of_limit(LimitKind limit_kind);

// With CAUSE_NONE, `asked` and `limit` still say how near the limit it came.
typedef struct {
    Cause cause;
    int64_t asked;
    int64_t limit;
    size_t axis;
} Problem;

Problem limits_check(const Attempt *attempt, LimitKind limit_kind);
// Whether it is certain to break any limit.
bool attempt_fails(const Attempt *attempt);

// The block that really runs: a launch of 1 thread gets the kernel's required block.
Dim3 attempt_block(const Attempt *attempt);
// The launch's cluster, else the kernel's.
Dim3 attempt_cluster(const Attempt *attempt);
// An unknown block is taken at its least.
Occupancy attempt_occupancy(const Attempt *attempt);
// The blocks that each SM holds in a cooperative launch.
int64_t attempt_resident_blocks(const Attempt *attempt);
// The largest stack, cluster and cooperative grid that leave no doubt.
int64_t attempt_safe_stack(const Attempt *attempt);
int64_t attempt_safe_cluster(const Attempt *attempt);
int64_t attempt_safe_grid(const Attempt *attempt);
