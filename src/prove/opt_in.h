// The opt-in to more shared memory, where the source makes it a formula. launch/opt_in.h has its three parts.
#pragma once

#include "prove/prover.h"

// Makes the largest amount a choice between numbers, or formulas of the launch's own inputs. It errs only
// upwards, so a launch that passes it does fail.
void opt_in_simplify(Prover *prover);
// The most dynamic shared memory that the launch can have, once the opt-in is simplified.
Formula opt_in_limit(Prover *prover);
// Leaves the shared memory unknown if a launch within that limit may meet a lower one.
void opt_in_check_least(Prover *prover, Formula limit);
