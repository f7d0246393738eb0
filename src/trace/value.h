// Values that differ from path to path, and values that are lost.
#pragma once

#include "trace/tracer.h"

// The values that a register has been given, the newest first, each with the condition under which it was.
typedef struct Definition {
    const struct Definition *earlier;
    Formula value;
    Condition guard;
} Definition;

const Definition *definition_add(Tracer *tracer, const Definition *earlier, Formula value, Condition guard);
// The value on the current path, which the guards cover.
Formula definition_value(Tracer *tracer, const Definition *definition);

// The one source of lost values. A loss with no place is at the current line. One with no detail gives way to
// its cause's, if that has one, so that `erf(x) * 2` is laid to erf(). The value rests on the GPU if its
// cause does.
Formula value_lost(Tracer *tracer, IntType type, Loss loss, Formula cause);
// The same for one that is computed from several values.
Formula value_lost_of(Tracer *tracer, IntType type, Loss loss, FormulaList sources);
// The one of them that says most about what is computed from them all.
Formula value_chief_cause(const Tracer *tracer, FormulaList sources);
#define BECAUSE(kind, what) ((Loss){.reason = (kind), .detail = (what)})
// A cause that rests on the GPU.
Formula value_of_gpu(Tracer *tracer);
Formula value_kept_within(Tracer *tracer, Formula value, Range range);
// The number as a type reads it. A type with no bits or no sign takes it as it is, where it can.
Formula value_as(Tracer *tracer, Formula value, IntType type);
// Drops the choices at its top that the current path settles.
Formula value_here(Tracer *tracer, Formula formula);
// Acts on each arm of a choice under that arm's condition, and joins the results and the paths.
typedef Formula (*Action)(Tracer *tracer, Formula arm, const void *context);
Formula value_each(Tracer *tracer, Formula formula, Action action, const void *context);
