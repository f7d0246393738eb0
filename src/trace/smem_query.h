// What a program learns when it asks for a kernel's limit on dynamic shared memory, or makes an occupancy
// call, which obeys that limit.
#pragma once
#include "trace/tracer.h"

// The limit as it is now. The answer may rest on functions that are yet to run, so until then it is an
// OP_OF_KERNEL whose first operand is a number. `smem` is the size that is asked about, or 0.
Formula smem_query_ask(Tracer *tracer, Formula smem);
// Once all roots have run: what the query of that number answers in a first call, on the current path.
// `may_grow` is where a later call may get more.
Formula smem_query_answer(Tracer *tracer, Formula kernel, Formula number, Formula *may_grow);
