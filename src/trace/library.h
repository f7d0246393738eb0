// Functions out of sight of which enough is known to keep more than an unknown call would leave.
#pragma once

#include "trace/call.h"

// False if the callee is none of them.
bool library_call(Tracer *tracer, const Symbol *callee, const Call *call, Formula *result);
