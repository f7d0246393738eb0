// What was shown of a launch's formulas, in words.
#pragma once

#include "results/finding.h"

// " once cols is 897 or more", " when a is 1 and b is 2", or "" if it names no input.
const char *wording_of_witness(Arena *arena, const Witness *witness);
// The other inputs that lead to the launch, or "".
const char *wording_of_choice(Arena *arena, const Witness *witness);
// The cap on its one input that would cure it, or "".
const char *wording_of_cap(Arena *arena, const Witness *witness);
// The formula that fails, and the arithmetic at its witness.
const char *wording_of_failure(Arena *arena, const Details *details);
// These give "" where there is nothing to say. `result` may be NULL.
const char *wording_of_open_block(Arena *arena, const LaunchResult *result);
const char *wording_of_unbound(Arena *arena, const LaunchResult *result);
const char *wording_of_unproved(Arena *arena, const LaunchResult *result);
const char *wording_of_unknown_kernel(Arena *arena, const Details *details);
