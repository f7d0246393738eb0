// Each kernel's change against earlier results.
#pragma once

#include "results/results.h"

// Adds the changes and the regressions. Both sets of results are sorted.
void baseline_compare(Arena *arena, Results *now, const Enforcement *enforcement, const Results *baseline);
