// Picks the counterexample that is reported.
#pragma once

#include "prove/counterexample.h"

// Adds a failure to the proof if it finds one in which the condition `path` holds.
bool witness_find(const Counterexamples *examples, Formula path, bool by_stated_alone);
// Where the launch's numbers fail, moves `reached_by` to inputs with which its formulas fit, if there are
// any.
void witness_mend_reach(Prover *prover);
// The inputs that the last answer needed, with their values in it: first those under the formula, then those
// that lead to the launch.
Witness witness_of(Prover *prover, Formula formula);
// Whether those values can be written down. One of 2^63 or more cannot, and is a negative number that has
// wrapped.
bool witness_is_exact(const Prover *prover, Formula formula);
// Whether the stated inputs, at these values, lead to the launch whatever all else is.
bool witness_reaches(Prover *prover, const Range *values);
