// Which opt-in to more shared memory is in force at a launch, or at a call that asks about the kernel.
#pragma once

#include "launch/opt_in.h"
#include "trace/attributes.h"

// These two are for the current path, once all roots have run. `smem` is the launch's.
OptIn opt_in_at(Tracer *tracer, const Moment *moment, Formula kernel, Formula smem);
// What a query answers in a first call, by its number. `may_grow` is where a later call may get more.
Formula opt_in_answer(Tracer *tracer, Formula kernel, Formula number, Formula *may_grow);

// Whether the opt-ins since that moment leave the kernel's state as it was, on the current path.
bool opt_in_is_unchanged(Tracer *tracer, const Moment *moment, Formula kernel);
// The kernel's limit on dynamic shared memory, as it is now. The answer may rest on functions that are yet to
// run, so until then it is an OP_OF_KERNEL whose first operand is a number.
Formula opt_in_query_limit(Tracer *tracer, Formula smem);
