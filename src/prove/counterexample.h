// A bound on a launch's figures, and the inputs that break it. witness.c picks one such counterexample to
// report, and ceiling.c finds where they start.
#pragma once

#include "prove/prover.h"

typedef enum {
    BOUND_LIMIT, // the value is at most the limit, so it may have a ceiling
    BOUND_SHAPE, // the block is the required one, or the grid is a multiple of the cluster
    BOUND_EMPTY, // a dimension is at least 1; only stated inputs count against this
} BoundKind;

typedef struct {
    const char *name; // "block" or "grid.y"
    BoundKind kind;
    LimitKind limit_kind;
    Formula value;
    Formula limit;
    Formula is_broken;
    Figure first; // the figures that bear on it are from `first` up to `end`
    Figure end;
} Bound;

typedef struct {
    Prover *prover;
    const Bound *bound;
    Formula all;   // a term that has every term of the bound under it, as the search's focus
    Goals broken;  // the launch is made and breaks the bound; if nothing meets these, the bound is proved
    Goals kept;    // it is made and keeps the bound
    Goals failing; // all that a witness must meet, which is more than `broken`
    FormulaList inputs;
    Formula sure; // where a failure is beyond doubt; doubt.c sets these two
    Causes doubts;
} Counterexamples;

Answer counterexamples_ask(const Counterexamples *examples, Goals goals);
// For a question to which only "no" is of use. Where the launch was hard to reach, it gives up early.
bool counterexamples_rule_out(const Counterexamples *examples, Goals goals);
// The launch as the last answer makes it.
Attempt counterexample_attempt(const Counterexamples *examples);
// Whether the last answer's inputs, or only its stated ones, break the bound whatever all else is. The last
// answer stays in place.
bool counterexample_is_certain(const Counterexamples *examples, bool by_stated_alone);
