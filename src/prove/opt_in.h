// The opt-in to more shared memory, where the source makes it a formula.
#pragma once

#include "prove/prover.h"

// Makes the opt-in a choice between numbers. An amount that it cannot compare with the launch's counts as
// enough, and the result is the condition under which that would be wrong.
Formula opt_in_simplify(Prover *prover);
// The most dynamic shared memory that the launch can have, once the opt-in is simplified.
Formula opt_in_limit(Prover *prover);
