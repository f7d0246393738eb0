// The changes that make a launch fit, or gain it a block per SM. Each is tried before it is offered.
#pragma once

#include "gpu/limits.h"

typedef enum {
    // `value` is the most that fits.
    FIX_THREADS,
    FIX_BLOCK_AXIS,
    FIX_REGISTERS,
    FIX_GRID_AXIS,
    FIX_GRID_BLOCKS,
    FIX_DYNAMIC_SMEM,
    FIX_STATIC_SMEM,
    FIX_STACK,
    FIX_PARAMETERS,
    FIX_CLUSTER_BLOCKS,
    // `value` is the least that fits.
    FIX_LAUNCH_BOUNDS,
    FIX_OPT_IN,
    // `dims` is what to use.
    FIX_BLOCK_SHAPE,
    FIX_GRID_SHAPE,
    FIX_CLUSTER_SHAPE,
    // These have no figure.
    FIX_NON_PORTABLE,
    FIX_NOT_COOPERATIVE,
    FIX_SKIP_EMPTY,
} FixKind;

typedef struct {
    FixKind kind;
    int64_t value;
    size_t axis;
    Dim3 dims;
} Fix;

typedef struct {
    Fix items[4];
    size_t count;
} Fixes;

// Alternatives, each of which alone clears the problem with this kind of limit.
Fixes advice_for(const Attempt *attempt, LimitKind limit_kind);
// The smallest cuts in registers, shared memory or threads that each give one more block per SM.
Fixes advice_for_occupancy(const Attempt *attempt);
// The smallest cuts in registers or shared memory that each give this occupancy.
Fixes advice_to_reach(const Attempt *attempt, double fraction);
Attempt fix_apply(const Attempt *attempt, Fix fix);
