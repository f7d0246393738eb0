// Findings and changes, in words.
#ifndef REPORT_WORDING_H
#define REPORT_WORDING_H

#include "results/results.h"

// Words those that have no words yet.
void wording_apply(Arena *arena, Results *results);

#endif
