// That a launch fits, as one condition. It serves the questions that are about no one bound. A figure that is
// a number is left out, since limits_check judges it.
#pragma once

#include "prove/prover.h"

// That a dimension of the grid or the block is neither empty nor past the most for its axis.
Formula fit_of_dimension(Prover *prover, Figure figure);
// That the grid, the block and the shared memory fit, but for the figures from `first` up to `end`.
Formula fit_of_others(Prover *prover, Figure first, Figure end);
