// Gives a launch its own short list of terms, which outlasts the tracer.
#pragma once

#include "launch/formulas.h"
#include "trace/value.h"

// A launch whose figures are still in the tracer's pool.
typedef struct {
    Launch launch;
    Formula kernel;
    Formula figures[FIGURE_COUNT];
    Doubts doubts;
    bool is_tested_unseen;
} Draft;

// Adds the launch, for the current path, unless it is plain that it is never made.
void draft_export(Tracer *tracer, Draft *draft, Arena *arena, Launches *launches);
