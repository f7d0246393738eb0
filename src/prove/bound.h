// Settles one bound on a launch.
#pragma once

#include "prove/counterexample.h"

// Adds nothing to the proof if it holds for every value; else a failure, a ceiling, or that it is unknown.
void bound_prove(Prover *prover, const Bound *bound);
