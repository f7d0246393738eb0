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
    AssumptionMark in_library; // from here on they were made in the library that launches: library_checks.h
} AssumptionSpan;

struct AssumptionLog *assumptions_new(Arena *arena);
void assumptions_begin_root(Tracer *tracer);
AssumptionMark assumptions_mark(const Tracer *tracer);
// All of the current root's, for a launch that is made now.
AssumptionSpan assumptions_so_far(const Tracer *tracer);

void assumption_add(Tracer *tracer, Condition guard, Formula holds);
// The program ends here, but for the launch that a library refuses for this size: library_checks.h.
void assumption_add_refusal(Tracer *tracer, Condition guard, Formula size);
// Whether this very test is on the current path, or has been assumed there.
bool assumption_holds(Tracer *tracer, Formula test);
// Those since the mark were all made under this guard, so a launch on another path can pass over them at
// once.
void assumptions_group(Tracer *tracer, AssumptionMark since, Condition guard);
// Those that bear on a launch on the current path. `figures` start with its grid.
Formula assumptions_for(Tracer *tracer, AssumptionSpan span, const Formula *figures, size_t count);
