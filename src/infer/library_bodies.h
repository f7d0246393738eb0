// Thrust, CUB and the standard library's text and random numbers instantiate a great deal, and compute no
// launch's figures. So the pruner takes away their functions' bodies. A call of such a function is then out
// of sight, which can only make a figure unknown.
//
// But what only that body calls is then never compiled: a lambda that is given to thrust::for_each, say. So
// the bodies that can call the program back must stay if any callback of the program's bears on a launch.
#pragma once

#include "infer/outline.h"

typedef enum {
    BODY_NEEDED,
    BODY_CALLS_BACK, // it is needed only for the callbacks
    BODY_NOT_NEEDED,
} BodyNeed;

// For any declaration, a prototype or a class too.
BodyNeed library_body_need(const Tokens *tokens, const Outline *outline, const Declaration *declaration);
// `kept` says which declarations the program uses when those bodies are left out.
bool callbacks_are_relevant(const Tokens *tokens, const Outline *outline, const bool *kept);
