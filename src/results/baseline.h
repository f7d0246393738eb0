// Each kernel's change against earlier results.
#ifndef RESULTS_BASELINE_H
#define RESULTS_BASELINE_H

#include "check/judge.h"

// Adds the changes and the regressions. Both sets of results are sorted.
void baseline_compare(Judge *judge, const Policy *policy, const Results *baseline);

#endif
