// What the program has checked on its way. After `if (n > 1024) throw ...`, the code that follows may assume
// n <= 1024.
#pragma once

#include "trace/value.h"

// A position in this log, and in that of doubts.c.
typedef struct {
    size_t assumptions;
    size_t doubts;
} AssumptionMark;

typedef struct {
    AssumptionMark first;
    AssumptionMark end;
} AssumptionSpan;

struct AssumptionLog *assumptions_new(Arena *arena);
void assumptions_begin_root(Tracer *tracer);
// All of the current root's, so far.
AssumptionSpan assumptions_so_far(const Tracer *tracer);
void assumption_add(Tracer *tracer, Condition guard, Formula holds);
// Those since the mark were all made under this guard, so a launch on another path can pass over them at
// once.
void assumptions_group(Tracer *tracer, AssumptionMark since, Condition guard);
// Those that bear on a launch on the current path.
Formula assumptions_for(Tracer *tracer, AssumptionSpan span, const Formula *figures, size_t count);
