// How small an input may be before a dimension of the grid or the block is empty.
#pragma once

#include "prove/prover.h"

// Adds floors to the proof, and a ceiling where a dimension becomes empty from above. For a dimension that
// neither settles, the proof assumes that it is not empty.
void floors_find(Prover *prover);
