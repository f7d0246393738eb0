// Reads memory. A load goes back through its object's writes until their conditions cover its own path.
#pragma once

#include "trace/memory.h"

// Runs a DO_LOAD.
Formula load_through(Tracer *tracer, Formula pointer, const Instruction *load);
// Runs a DO_EXTRACT.
Formula load_from_copy(Tracer *tracer, Formula copy, const Instruction *extraction);
