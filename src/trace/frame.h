// One call of a function that is being followed: its registers and its local variables.
#pragma once

#include "trace/assumptions.h"
#include "trace/launch_call.h"

typedef struct Frame {
    struct Frame *caller;
    Function *function;
    const Flow *flow;
    size_t depth;
    const Definition **registers;
    const Definition **phi_inputs; // by register: what the jumps so far give a phi
    Object **locals;
    Condition *entry_conditions; // by block: under which the jumps so far lead to it
    const Definition *result;
    int64_t loop_floor; // its loops are no longer unrolled once the steps are down to this
    struct Loop *loop;
    struct Chevrons
        *chevrons;    // the launches that have been configured, and whose kernels are yet to be called
    bool gives_names; // its variables are those by which people know a launch's inputs
    SourceLine called_at;
    bool is_instance; // it is, or is called by, a function that also runs as a root
    AssumptionMark entered;
} Frame;

// These two work in the newest frame, on the current path.
Formula operand_value(Tracer *tracer, Operand operand);
void register_set(Tracer *tracer, uint32_t index, Formula value);
