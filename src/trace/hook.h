// The functions by which infer/probe.hpp speaks to the tracer.
#pragma once

#include "trace/call.h"

// Comes before each call. The last one between a launch's chevrons and its end is the call of its kernel.
void hook_note_call(Tracer *tracer, Formula callee);
// False if the callee is none of them.
bool hook_call(Tracer *tracer, const Symbol *callee, const Call *call, Formula *result);
