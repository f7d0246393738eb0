// Findings and changes, in words.
#pragma once

#include "results/results.h"

// Words those that have no words yet, and moves each that is at a library's line to the user's call.
void wording_apply(Arena *arena, Results *results);
