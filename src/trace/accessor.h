// What `tensor.size(1)` or `vector.size()` works out from its object's insides is one input to the reader.
#pragma once

#include "trace/call.h"

// Takes the result of a call that was followed, whose own terms start at `first_new`. If it is no such input,
// it may still be given the method's name.
bool accessor_gives_input(Tracer *tracer, const Symbol *callee, const Call *call, Formula result,
                          Formula first_new);
