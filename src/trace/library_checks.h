// A library that checks its launch against the GPU's limits, and throws, has not saved the user's call: that
// fails either way. So such a check counts for nothing.
#pragma once

#include "trace/frame.h"

// The call by which the user's code entered the library that is running. NULL if there is none, or if
// something may catch what it throws.
const Frame *library_entry(const Tracer *tracer);
// For a branch that is sure to end the program. If a library takes it because some size is past a number, and
// past what any block may have, this gives that size; else 0.
Formula library_refused_size(Tracer *tracer, const Block *block);
// Whether that size is the launch's threads or its shared memory.
bool library_refuses_launch(Tracer *tracer, Formula size, const Formula *figures);
// For a test that must hold for the library to go on. `figures` are the launch's grid, block and shared
// memory.
bool library_check_is_of_limit(Tracer *tracer, Formula holds, const Formula *figures);
