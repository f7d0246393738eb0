// The functions by which infer/probe.hpp speaks to the tracer.
#pragma once

#include "trace/call.h"

// False if the callee is none of them.
bool hook_call(Tracer *tracer, const Symbol *callee, const Call *call, Formula *result);
