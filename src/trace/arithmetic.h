// Arithmetic as C does it, on numbers and on addresses.
#pragma once

#include "trace/value.h"

Formula value_equal(Tracer *tracer, Formula a, Formula b, IntType view);
Formula value_compute(Tracer *tracer, const Instruction *instruction, Formula left, Formula right);
