// Which opt-in to more shared memory is in force at a launch, or at a call that asks about the kernel.
#pragma once

#include "launch/opt_in.h"
#include "trace/attributes.h"

// These two are for the current path, once all roots have run. `smem` is the launch's.
OptIn opt_in_at(Tracer *tracer, const Moment *moment, Formula kernel, Formula smem);
// The same for a query. In a later call than the first, whatever any call leaves may raise the limit.
OptIn opt_in_at_query(Tracer *tracer, const Moment *moment, Formula kernel, Formula smem, bool is_later_call);

// Whether the opt-ins since that moment leave the kernel's state as it was, on the current path.
bool opt_in_is_unchanged(Tracer *tracer, const Moment *moment, Formula kernel);
