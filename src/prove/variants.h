// A GPU's name can cover chips with different counts of SMs, as H100 does. A launch is judged on the
// smallest, and is proved only if it fits the largest too.
#pragma once

#include "prove/claim.h"

// Adds the proof for the largest chip, which `largest` describes, to that for the smallest.
void proof_add_variant(Arena *arena, Proof *proof, const Proof *other, const Attempt *largest);
