// Floating point, as far as launches use it: products, extremes, and a quotient or a square root of whole
// numbers. Such a value is a lost one, with a record of what it stands for. So when it is turned into an
// integer, `ceil(n / 16.0)` can become `(n + 15) / 16`.
#pragma once

#include "trace/value.h"

typedef enum { ROUND_DOWN, ROUND_UP, ROUND_TO_ZERO } Rounding;

struct Reals *reals_new(Arena *arena);
Formula real_of_constant(Tracer *tracer, Wide number);
Formula real_of_integer(Tracer *tracer, Formula integer, Type type);
// For a type that has no bits. Any value that is no floating-point one stays as it is.
Formula real_as(Tracer *tracer, Formula value, Type type);
Formula real_compute(Tracer *tracer, Operation op, Formula left, Formula right, Type type);
Formula real_root(Tracer *tracer, Formula value, Type type);
Formula real_round(Tracer *tracer, Formula value, Rounding rounding);
Formula real_truncate(Tracer *tracer, Formula value, IntType type);
