// What a widened loop keeps of a number that it changes: that it never rises above what one of the loop's
// variables began with. So in
//
//     for (int size = most; size > 0; size -= 32)
//         if (is_better(size)) best = size;
//
// `best` is lost, but is at most `most`. A bound is a guess until a turn that starts within it also ends
// within it.
#pragma once

#include "trace/tracer.h"

typedef struct {
    FormulaList starts; // what the variables began with
    NumberMap chosen;   // by variable: how many of those have proved no bound for it
} LoopBounds;

void loop_bounds_note_start(Tracer *tracer, LoopBounds *bounds, Formula value);
// Whether the variable's bound, if it has one, holds for this value. `variable` is any number that tells it
// from the others.
bool loop_bound_holds(Tracer *tracer, const LoopBounds *bounds, uint64_t variable, Formula value);
// A lost value that stands for this one and for later ones. FORMULA_ZERO if no bound is left.
Formula loop_bound_widen(Tracer *tracer, LoopBounds *bounds, uint64_t variable, Formula value, Loss loss);
