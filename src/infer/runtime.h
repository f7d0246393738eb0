// The functions of CUDA's runtime and driver: which headers declare them, and what each does with a kernel.
#pragma once

#include "ir/program.h"

typedef struct {
    const char *name;
    RuntimeKind kind;
    const char *probe; // the function of probe.hpp that takes its place, or NULL
} RuntimeFunction;

// NULL for a function that takes no kernel and has no stand-in. A suffix such as _v2 or _ptsz is passed over.
const RuntimeFunction *runtime_function(const char *name);

// These take a path from the toolkit's include folder. That folder may be /usr/include or a conda prefix, and
// hold other libraries too.
bool runtime_is_declared_in(const char *header);
