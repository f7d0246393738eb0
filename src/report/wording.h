// Findings and changes, in words.
#pragma once

#include "results/results.h"

// Words those that have no words yet.
void wording_apply(Arena *arena, Results *results);
