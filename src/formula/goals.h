// What is asked of formulas, and the parts of a question that can be answered apart.
#pragma once

#include "formula/formula.h"

typedef struct {
    Range range;
    Formula formula;
    bool is_exact; // values that wrap on the way to it are left out
} Goal;

typedef struct {
    Goal items[MAX_GOALS];
    size_t count;
} Goals;

// Goals that share no leaf with any other slice's, and only the terms under them, numbered afresh.
typedef struct {
    Terms terms;
    FormulaList originals; // by term
    const Wide *start;     // by term: values for its leaves to try first, or NULL
    LIST(Goal) goals;
    Formula focus; // FORMULA_ZERO if it is not in this slice
} GoalSlice;

typedef LIST(GoalSlice *) GoalSlices;

Goals goals_with(Goals goals, Formula formula, Range range);
// The focus's slice comes first, and alone if `focus_only`. False if a goal on a number is not met.
bool goals_slice(Arena *arena, const Terms *terms, const Goals *goals, Formula focus, bool focus_only,
                 GoalSlices *slices);
