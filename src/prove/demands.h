// All that a launch's formulas must meet, each as a bound to prove.
#pragma once

#include "prove/prover.h"

// For a launch that is reached, and whose config is settled.
void demands_prove(Prover *prover);
