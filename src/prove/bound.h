// One demand on one formula of a launch, and the search for inputs that break it.
#pragma once

#include "prove/prover.h"

typedef enum {
    BOUND_LIMIT, // the value is at most something, so it may have a ceiling
    BOUND_SHAPE,
    BOUND_EMPTY, // only stated inputs count against it
} BoundKind;

typedef struct {
    const char *name; // "block" or "grid.y"
    BoundKind kind;
    LimitKind limit_kind;
    Formula value;
    Formula limit;
    Formula is_broken;
    Figure first; // the figures that bear on it
    Figure end;
} Bound;

// Adds nothing to the proof if it holds for every value; else a failure, a ceiling, or that it is unknown.
void bound_prove(Prover *prover, const Bound *bound);
void bound_leave_unknown(Prover *prover, FigureGroup part);
