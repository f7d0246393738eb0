// What cudaFuncSetAttribute does. It may have been called from any function of the file, in any order.
#pragma once

#include "launch/formulas.h"
#include "trace/value.h"

typedef struct {
    Formula opt_in;
    Formula cluster[AXES];
    bool non_portable_cluster;
} KernelSettings;

struct Attributes *attributes_new(Arena *arena);
// Records a call on the current path, and gives its status, which is a lost value.
Formula attribute_set(Tracer *tracer, Formula kernel, Formula attribute, Formula value);
// Some code was not followed, and may have set any.
void attributes_miss_some(Tracer *tracer);
// What the whole file sets on the kernel, for a launch on the current path with this dynamic shared memory.
KernelSettings attributes_of(Tracer *tracer, Formula kernel, Formula smem);
// What an opt-in returned, as this figure of a launch on the current path sees it. False if the leaf is no
// such status, or stays lost.
bool attributes_answer(Tracer *tracer, Formula status, Formula kernel, Figure figure, Formula *answer);
