// The opt-in to more shared memory, where the source makes it a formula.
#pragma once

#include "prove/prover.h"

// Leaves the opt-in a choice between numbers. What it cannot tell counts as enough, and it gives the
// condition under which that would be wrong.
Formula opt_in_simplify(Prover *prover);
// The most dynamic shared memory that the launch can have, once the opt-in is simplified.
Formula opt_in_limit(Prover *prover);
