// What the program has checked on its way. After `if (n > 1024) throw ...`, the code that follows may assume
// n <= 1024. A test that is handed to a function out of sight, as in `require(n <= 1024)`, may or may not
// stop it.
#pragma once

#include "trace/value.h"

// A position in both logs.
typedef struct {
    size_t assumptions;
    size_t unseen_tests;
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
void assumption_add_unseen_test(Tracer *tracer, Formula test);
// Those since the mark were all made under this guard, so a launch on another path can pass over them at
// once.
void assumptions_group(Tracer *tracer, AssumptionMark since, Condition guard);
// Those that bear on a launch on the current path. `figures` starts with the grid's x.
Formula assumptions_for(Tracer *tracer, AssumptionSpan span, const Formula *figures, size_t count,
                        bool *is_tested_unseen);
