// Calls: into the file's own functions, and out of sight.
#pragma once

#include "trace/frame.h"

typedef struct {
    Type type;
    int64_t size;        // of the destination
    Formula destination; // where an aggregate result goes; FORMULA_ZERO if there is none
    FormulaList arguments;
} Call;

struct Calls *calls_new(Arena *arena, size_t symbol_count);
void calls_begin_root(Tracer *tracer);
// The functions that lead to a launch and were not followed in some call. Each must run as a root too.
Symbols calls_cut_off(const Tracer *tracer);
Formula call_make(Tracer *tracer, Formula callee, const Call *call);
Formula call_follow(Tracer *tracer, Function *function, const Call *call);
