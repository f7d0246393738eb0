// The calls of the runtime's launch that the tracer has come to, each with its arguments and its path.
#pragma once

#include "trace/address.h"
#include "trace/assumptions.h"
#include "trace/attributes.h"

// What the probe hands to its hooks, in their order.
enum {
    ARGUMENT_SITE,
    ARGUMENT_GRID,
    ARGUMENT_BLOCK = ARGUMENT_GRID + AXES,
    ARGUMENT_SMEM = ARGUMENT_BLOCK + AXES,
    ARGUMENT_CLUSTER,
    ARGUMENT_COOPERATIVE = ARGUMENT_CLUSTER + AXES,
    ARGUMENT_OPT_IN,
    ARGUMENT_NON_PORTABLE,
    ARGUMENT_KERNEL,
    ARGUMENT_COUNT
};

// cudaSharedMemoryMode and cudaLaunchAttributePortableClusterMode, which override what the function was
// given.
enum { REQUIRE_PORTABLE = 1, ALLOW_NON_PORTABLE = 2 };

typedef struct {
    Formula arguments[ARGUMENT_COUNT];
    Condition when;
    AssumptionSpan assumed;
    bool is_instance; // of a launch that another root makes with inputs of its own
    Moment moment;
    const Trail *trail;
} LaunchCall;

struct LaunchCalls *launch_calls_new(Arena *arena);
void launch_call_add(Tracer *tracer, const Formula arguments[ARGUMENT_COUNT], bool is_instance);
// NULL past the last.
const LaunchCall *launch_call_at(const Tracer *tracer, size_t position);
// Whether a root makes the same launch with inputs where this one, in a call of that root, has lost values.
bool launch_call_is_covered(Tracer *tracer, const LaunchCall *own);
