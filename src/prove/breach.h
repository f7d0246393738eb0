// A bound that some values break. witness.c looks for a failure in it, and ceiling.c for how far it holds.
#pragma once

#include "prove/bound.h"

enum { MAX_WITNESS_INPUTS = 16 };

#define FROM(low) ((Range){low, WIDE_LIMIT})
#define UP_TO(high) ((Range){-WIDE_LIMIT, high})

typedef struct {
    Prover *prover;
    const Bound *bound;
    Formula all; // has every term of the bound under it
    Goals broken;
    Goals kept;
    Goals failing; // what a witness must meet
    FormulaList inputs;
} Breach;

Answer breach_ask(const Breach *breach, Goals goals);
// For a question to which only "no" is of use. Where the launch was hard to reach, it gives up early.
bool breach_rules_out(const Breach *breach, Goals goals);
// The least that the term is in the last answer.
int64_t breach_value(const Prover *prover, Formula formula);
// The term that is left once steps such as `+ 7` and `/ 8` are taken off.
Formula breach_core(const Pool *pool, Formula formula);
// The launch as the last answer makes it.
Attempt breach_attempt(const Breach *breach);
// Whether the last answer's inputs, or its stated ones, break it whatever all else is. The answer stays.
bool breach_is_certain(const Breach *breach, bool by_stated_alone);

// Each adds what it finds to the proof. `path` is a condition to search under.
bool witness_find(const Breach *breach, Formula path, bool by_stated_alone);
bool ceiling_find(const Breach *breach);

// The inputs that the last answer needed, with their values in it: those under the formula, then those that
// lead to the launch.
Witness witness_of(Prover *prover, Formula formula);
// Whether the stated inputs, at these values, lead to the launch whatever all else is.
bool witness_reaches(Prover *prover, const Range *values);
