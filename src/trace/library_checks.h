// A library that checks its launch against the GPU's limits, and throws, has not saved the user's call: that
// fails either way. So such a check counts for nothing.
#pragma once

#include "trace/frame.h"

// The call by which the user's code entered the library that is running. NULL if there is none, or if
// something may catch what it throws.
const Frame *library_entry(const Tracer *tracer);
// For a test that must hold for the library to go on. `figures` are the launch's grid, block and shared
// memory.
bool library_check_is_of_limit(Tracer *tracer, Formula holds, const Formula *figures);
