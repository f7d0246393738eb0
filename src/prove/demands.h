// All that a launch's formulas must meet, each as a bound to prove.
#pragma once

#include "prove/prover.h"

// For a launch that is reached, and whose config is settled. The condition is from opt_in_simplify.
void demands_prove(Prover *prover, Formula is_opt_in_wrong);
